-- Unlike least and greatest, this keeps a NULL.
create macro staging.clamp(figure, lowest, highest) as
case when figure < lowest then lowest when figure > highest then highest else figure end;
