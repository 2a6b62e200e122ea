! This layout is valid in fixed and free form, whatever the flags say.
      program faultline_probe
      use openacc
      logical faultline_device
      faultline_device = .false.
!$acc parallel num_gangs(1) copy(faultline_device)
      faultline_device = acc_on_device(acc_device_not_host)
!$acc end parallel
      if (faultline_device) print '(a)', 'probe: on the device'
      end
