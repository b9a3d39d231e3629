"""The one way in and out for users' files: decoding, tables, dates and atomic writes."""
