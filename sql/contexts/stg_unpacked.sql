-- A vector of whole numbers, from bigints that each hold 50 bits of them, the first in the lowest.
-- A number is stored as its distance from the least that its bits allow.
create macro staging.unpacked(packed, bits, dimensions) as
flatten(list_transform(
    packed,
    lambda several: list_transform(
        range(0, 50, bits),
        lambda place: ((several >> place) & ((1 << bits) - 1)) - (1 << (bits - 1))
    )
))[:dimensions];
