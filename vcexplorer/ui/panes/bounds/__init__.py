"""What does the bound promise for this much data and this rich a hypothesis set?"""
