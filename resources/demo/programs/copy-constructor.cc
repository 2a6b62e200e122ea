// Expects firstprivate to call the copy constructor, which marks the
// copy. A run that meets this prints copied=1 check=pass.
#include <stdio.h>

struct Token {
    int copied;
    Token() : copied(0) {}
    Token(const Token &) : copied(1) {}
};

int main()
{
    Token token;
    int copied = -1;
#pragma omp target firstprivate(token) map(from: copied)
    copied = token.copied;
    printf("copied=%d check=%s\n", copied,
           copied == 1 ? "pass" : "fail");
}
