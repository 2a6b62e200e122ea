#include <openacc.h>
#include <stdio.h>

int main(void)
{
    int faultline_device = 0;
#pragma acc parallel num_gangs(1) copy(faultline_device)
    faultline_device = acc_on_device(acc_device_not_host);
    if (faultline_device) {
        puts("probe: on the device");
    }
    return 0;
}
