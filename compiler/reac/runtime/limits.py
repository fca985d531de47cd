"""How much a verifier reads before it fails a check with the reason `limit`."""

STREAM_LIMIT = 2 << 30
FILE_LIMIT = 64 << 20
UNPACKED_LIMIT = 512 << 20
REPLY_LIMIT = 512 << 20
LINE_LIMIT = 64 << 20
TAG_LIMIT = 32 << 20
DEPTH_LIMIT = 200
# Values, elements or cells in a view that is held whole; it keeps a verifier under 1 GB.
VALUE_LIMIT = 2_000_000
LISTING_LIMIT = 200_000
# No product of two such numbers is too large for a float.
FACTOR_LIMIT = 1e150
