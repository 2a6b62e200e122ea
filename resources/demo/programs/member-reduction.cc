// A member function reduces into a data member of its object.
// A correct run prints sum=45 check=pass.
#include <stdio.h>

struct Series {
    int sum = 0;

    void add_below(int n)
    {
#pragma omp target teams distribute parallel for reduction(+: sum)
        for (int i = 0; i < n; i++)
            sum += i;
    }
};

int main()
{
    Series s;
    s.add_below(10);
    printf("sum=%d check=%s\n", s.sum, s.sum == 45 ? "pass" : "fail");
}
