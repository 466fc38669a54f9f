"""Reading and writing CSV, XLSX and pasted text. It knows no poker but chip amounts."""
