// A generic lambda holds a target region.
// A correct run prints sum=8 check=pass.
#include <stdio.h>

int main()
{
    auto four_times = [](auto step) {
        int sum = 0;
#pragma omp target map(tofrom: sum)
        for (int i = 0; i < 4; i++)
            sum += step;
        return sum;
    };
    int sum = four_times(2);
    printf("sum=%d check=%s\n", sum, sum == 8 ? "pass" : "fail");
}
