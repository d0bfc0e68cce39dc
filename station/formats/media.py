"""The media type of each kind of file that Station Lab gives out."""

# Not from `mimetypes`, whose answers depend on what is installed on the computer.
_TYPES = {
    "csv": "text/csv",
    "html": "text/html",
    "json": "application/json",
    "svg": "image/svg+xml",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
}


def media_type(filename: str) -> str:
    return _TYPES.get(filename.rpartition(".")[2], "application/octet-stream")
