"""On which Paddle releases does this bug show?"""
