! A target region writes to its own copy of an array, so the original
! keeps its value. A correct run prints a(1)=1 check=pass.
program firstprivate_allocatable
  implicit none
  integer, allocatable :: a(:)
  integer :: total

  a = [1, 2, 3, 4]
  !$omp target firstprivate(a) map(from: total)
  a(1) = 100
  total = sum(a)
  !$omp end target

  print '(a,i0,2a)', 'a(1)=', a(1), ' check=', &
    merge('pass', 'fail', a(1) == 1 .and. total == 109)
end program
