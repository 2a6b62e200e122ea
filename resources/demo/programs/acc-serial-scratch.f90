! A loop in a serial region has a private scratch matrix.
! A correct run prints trace=12 check=pass.
program acc_serial_scratch
  implicit none
  integer, allocatable :: scratch(:, :)
  integer :: traces(3), i

  allocate(scratch(2, 2))
  scratch = 0
  !$acc serial copyout(traces)
  !$acc loop private(scratch)
  do i = 1, 3
    scratch(:, :) = i
    traces(i) = scratch(1, 1) + scratch(2, 2)
  end do
  !$acc end serial

  print '(a,i0,2a)', 'trace=', sum(traces), ' check=', &
    merge('pass', 'fail', sum(traces) == 12 .and. all(scratch == 0))
end program
