#include <omp.h>
#include <stdio.h>

int main(void)
{
    int faultline_host = 1;
#pragma omp target map(tofrom : faultline_host)
    faultline_host = omp_is_initial_device();
    if (!faultline_host) {
        puts("probe: on the device");
    }
    return 0;
}
