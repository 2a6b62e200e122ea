// A target region reads two plain variables.
// A correct run prints sum=10 check=pass.
#include <stdio.h>

struct Range {
    int first, last;
};

int main()
{
    Range range{1, 4};
    int first = range.first, last = range.last;
    int sum = 0;
#pragma omp target map(tofrom: sum)
    for (int i = first; i <= last; i++)
        sum += i;
    printf("sum=%d check=%s\n", sum, sum == 10 ? "pass" : "fail");
}
