def solve(books):
    return (books + 9) // 10
