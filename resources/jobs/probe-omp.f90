! This layout is valid in fixed and free form, whatever the flags say.
      program faultline_probe
      use omp_lib
      logical faultline_host
      faultline_host = .true.
!$omp target map(tofrom: faultline_host)
      faultline_host = omp_is_initial_device()
!$omp end target
      if (.not. faultline_host) print '(a)', 'probe: on the device'
      end
