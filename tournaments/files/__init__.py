"""Reading and writing the files that directors keep."""
