"""The JSON Schemas as files, `hopp.json` and `hamsters.json`, for tools without Python."""
