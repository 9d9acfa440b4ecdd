"""When does a sample tell the truth about every hypothesis at once?"""
