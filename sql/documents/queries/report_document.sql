select * from documents where id = $id;  -- noqa: AM04
