! Each iteration fills a private work array and adds it up.
! A correct run prints sum=30 check=pass.
program acc_private_allocatable
  implicit none
  integer :: work(3)
  integer :: totals(4), i

  work = 7
  !$acc parallel loop private(work) copyout(totals)
  do i = 1, 4
    work(:) = i
    totals(i) = sum(work)
  end do

  print '(a,i0,2a)', 'sum=', sum(totals), ' check=', &
    merge('pass', 'fail', sum(totals) == 30 .and. all(work == 7))
end program
