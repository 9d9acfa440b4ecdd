"""Why is one hypothesis safe, and what goes wrong with many?"""
