// A lambda maps a variable that it has captured by reference.
// A correct run prints total=42 check=pass.
#include <stdio.h>

int main()
{
    int total = 40;
    auto add = [&total](int amount) {
#pragma omp target map(tofrom: total)
        total += amount;
    };
    add(2);
    printf("total=%d check=%s\n", total,
           total == 42 ? "pass" : "fail");
}
