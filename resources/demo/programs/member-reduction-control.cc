// A member function reduces into a local variable.
// A correct run prints sum=45 check=pass.
#include <stdio.h>

struct Series {
    int sum = 0;

    void add_below(int n)
    {
        int part = 0;
#pragma omp target teams distribute parallel for reduction(+: part)
        for (int i = 0; i < n; i++)
            part += i;
        sum += part;
    }
};

int main()
{
    Series s;
    s.add_below(10);
    printf("sum=%d check=%s\n", s.sum, s.sum == 45 ? "pass" : "fail");
}
