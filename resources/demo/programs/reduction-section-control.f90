! Counts 100 values into the first four of eight bins.
! A correct run prints bins=25 25 25 25 check=pass.
program reduction_section
  implicit none
  integer :: bins(8), i, k

  bins = 0
  !$omp target teams distribute parallel do private(k) &
  !$omp reduction(+: bins)
  do i = 1, 100
    k = mod(i, 4) + 1
    bins(k) = bins(k) + 1
  end do

  print '(a,4(i0,1x),2a)', 'bins=', bins(1:4), 'check=', &
    merge('pass', 'fail', all(bins(1:4) == 25))
end program
