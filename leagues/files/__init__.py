"""Reading past results from a spreadsheet, and writing the standings as files.

`results` is where reading starts, and `downloads` is where writing starts.
"""
