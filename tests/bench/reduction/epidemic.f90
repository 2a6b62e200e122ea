! An epidemic in a ring of towns: people, contacts, infection, travel, hospitals
! and vaccination. All arithmetic is in integers, so the one checksum that it
! prints does not depend on the number of threads.

module hashing
  implicit none
  private
  public :: i8, chance, pick, fold, fold_all

  integer, parameter :: i8 = selected_int_kind(18)
  integer(i8), parameter :: prime = 1000000007_i8

contains

  ! A number from 0 to limit - 1 that depends only on the two keys.
  pure integer function pick(first, second, limit)
    !$omp declare target
    integer, intent(in) :: first, second, limit
    integer(i8) :: x

    x = modulo(first * 2654435_i8 + second * 40503_i8 + 12345_i8, prime)
    x = modulo(x * x + 7_i8 * second, prime)
    x = modulo(x * 48271_i8 + first, prime)
    pick = int(modulo(x, int(limit, i8)))
  end function pick

  pure logical function chance(first, second, per_mille)
    !$omp declare target
    integer, intent(in) :: first, second, per_mille

    chance = pick(first, second, 1000) < per_mille
  end function chance

  subroutine fold(checksum, value)
    integer(i8), intent(inout) :: checksum
    integer, intent(in) :: value

    checksum = modulo(checksum * 131_i8 + value, prime)
  end subroutine fold

  subroutine fold_all(checksum, values)
    integer(i8), intent(inout) :: checksum
    integer, intent(in) :: values(:)
    integer(i8) :: weighted
    integer :: k

    weighted = 0
    !$omp parallel do simd reduction(+: weighted)
    do k = 1, size(values)
      weighted = weighted + int(values(k), i8) * (2 * k + 1)
    end do
    call fold(checksum, int(modulo(weighted, prime)))
  end subroutine fold_all

end module hashing

module population
  use hashing
  implicit none

  integer, parameter :: susceptible = 1, exposed = 2, infectious = 3, &
                        in_hospital = 4, recovered = 5, vaccinated = 6
  integer, parameter :: conditions = 6
  integer, parameter :: contacts_each = 6

  type :: disease
    integer :: transmission = 90   ! per mille, for each contact and day
    integer :: latent_days = 2
    integer :: infectious_days = 5
    integer :: hospital_days = 6
  end type disease

  type :: region
    integer :: towns = 0, town_size = 0, people = 0
    integer, allocatable :: age(:), condition(:), days_left(:)
    integer, allocatable :: contact(:, :)
    integer, allocatable :: beds(:)
  end type region

contains

  pure integer function town_of(person, town_size)
    !$omp declare target
    integer, intent(in) :: person, town_size

    town_of = (person - 1) / town_size + 1
  end function town_of

  subroutine settle(towns, town_size, land)
    integer, intent(in) :: towns, town_size
    type(region), intent(out) :: land
    integer :: person, town

    land%towns = towns
    land%town_size = town_size
    land%people = towns * town_size
    allocate(land%age(land%people), land%contact(contacts_each, land%people))
    allocate(land%condition(land%people), source=susceptible)
    allocate(land%days_left(land%people), source=0)
    land%beds = [(2 + mod(town, 3), town = 1, towns)]
    !$omp parallel do schedule(static)
    do person = 1, land%people
      ! The smaller of two draws makes the young more numerous.
      land%age(person) = min(pick(person, 1, 95), pick(person, 2, 120))
    end do
    !$omp end parallel do
    call acquaint(land%people, town_size, land%contact)
  end subroutine settle

  ! Everyone meets two neighbours, three townspeople and one commuter.
  subroutine acquaint(people, town_size, contact)
    integer, intent(in) :: people, town_size
    integer, intent(out) :: contact(contacts_each, people)
    integer :: person, k, first

    !$omp target teams distribute parallel do private(k, first) &
    !$omp&  map(from: contact)
    do person = 1, people
      first = (town_of(person, town_size) - 1) * town_size + 1
      contact(1, person) = first + modulo(person - first - 1, town_size)
      contact(2, person) = first + modulo(person - first + 1, town_size)
      do k = 3, contacts_each - 1
        contact(k, person) = first + pick(person, 10 + k, town_size)
      end do
      contact(contacts_each, person) = 1 + modulo(person + town_size + pick(person, 20, 9), people)
    end do
  end subroutine acquaint

  subroutine seed_cases(land, illness, cases)
    type(region), intent(inout) :: land
    type(disease), intent(in) :: illness
    integer, intent(in) :: cases
    integer :: k, person

    do k = 1, cases
      person = 1 + pick(k, 30, 2 * land%town_size)
      land%condition(person) = infectious
      land%days_left(person) = illness%infectious_days
    end do
  end subroutine seed_cases

end module population

module contagion
  use hashing
  use population
  implicit none
  private
  public :: spread_one_day

contains

  subroutine exposure(people, contact, condition, pressure)
    integer, intent(in) :: people, contact(contacts_each, people), condition(people)
    integer, intent(out) :: pressure(people)
    integer :: person, k, met

    !$omp target data map(to: contact, condition) map(from: pressure)
    !$omp target teams distribute private(met)
    do person = 1, people
      met = 0
      !$omp parallel do reduction(+: met) if(contacts_each > 32)
      do k = 1, contacts_each
        if (condition(contact(k, person)) == infectious) met = met + 1
      end do
      pressure(person) = met
    end do
    !$omp end target data
  end subroutine exposure

  subroutine infect(people, day, rate, latency, pressure, condition, days_left)
    integer, intent(in) :: people, day, rate, latency, pressure(people)
    integer, intent(inout) :: condition(people), days_left(people)
    integer :: person, risk

    !$omp target map(to: pressure) map(tofrom: condition, days_left)
    !$omp parallel do private(risk)
    do person = 1, people
      select case (condition(person))
      case (susceptible)
        risk = rate * pressure(person)
      case (vaccinated)
        risk = rate * pressure(person) / 8
      case default
        risk = 0
      end select
      if (chance(person, 100 + day, risk)) then
        condition(person) = exposed
        days_left(person) = latency + pick(person, day, 2)
      end if
    end do
    !$omp end target
  end subroutine infect

  subroutine progress(land, illness)
    type(region), intent(inout) :: land
    type(disease), intent(in) :: illness
    integer :: person

    !$omp parallel do default(none) shared(land, illness) schedule(dynamic, 50)
    do person = 1, land%people
      if (land%days_left(person) == 0) cycle
      land%days_left(person) = land%days_left(person) - 1
      if (land%days_left(person) > 0) cycle
      if (land%condition(person) == exposed) then
        land%condition(person) = infectious
        land%days_left(person) = illness%infectious_days
      else
        land%condition(person) = recovered
      end if
    end do
  end subroutine progress

  ! Distancing is the percentage of meetings that do not take place.
  subroutine spread_one_day(land, illness, day, distancing)
    type(region), intent(inout) :: land
    type(disease), intent(in) :: illness
    integer, intent(in) :: day, distancing
    integer :: pressure(land%people)

    call exposure(land%people, land%contact, land%condition, pressure)
    call progress(land, illness)
    call infect(land%people, day, illness%transmission * (100 - distancing) / 100, &
                illness%latent_days, pressure, land%condition, land%days_left)
  end subroutine spread_one_day

end module contagion

module surveillance
  use hashing
  use population
  implicit none
  private
  public :: bulletin, daily_bulletin, attack_by_decade

  type :: bulletin
    integer :: totals(conditions) = 0
    integer :: absences = 0
    integer :: worst_town = 0
  end type bulletin

contains

  subroutine tally(condition, totals)
    integer, intent(in) :: condition(:)
    integer, intent(out) :: totals(conditions)
    integer :: person

    totals = 0
    !$omp parallel do reduction(+: totals)
    do person = 1, size(condition)
      totals(condition(person)) = totals(condition(person)) + 1
    end do
  end subroutine tally

  ! The working days that today's patients have yet to miss.
  function days_off_work(people, age, condition, days_left) result(days)
    integer, intent(in) :: people, age(people), condition(people), days_left(people)
    integer :: days, missed, person
    logical :: employed

    missed = 0
    !$omp target teams distribute parallel do private(employed) &
    !$omp&  map(to: age, condition, days_left) reduction(+: missed)
    do person = 1, people
      employed = age(person) >= 18 .and. age(person) < 67
      if (employed .and. condition(person) /= exposed) then
        missed = missed + days_left(person)
      end if
    end do
    days = missed
  end function days_off_work

  function hardest_hit(land) result(town)
    type(region), intent(in) :: land
    integer :: town, cases(land%towns), person, home

    cases = 0
    !$omp parallel do private(home)
    do person = 1, land%people
      if (land%condition(person) /= infectious) cycle
      home = town_of(person, land%town_size)
      !$omp atomic update
      cases(home) = cases(home) + 1
    end do
    town = maxloc(cases, dim=1)
  end function hardest_hit

  function daily_bulletin(land) result(news)
    type(region), intent(in) :: land
    type(bulletin) :: news

    call tally(land%condition, news%totals)
    news%absences = days_off_work(land%people, land%age, land%condition, land%days_left)
    news%worst_town = hardest_hit(land)
  end function daily_bulletin

  ! The share of each ten years of age that has had the disease, per mille.
  function attack_by_decade(land) result(share)
    type(region), intent(in) :: land
    integer :: share(0:9), everyone(0:9), caught(0:9), decade

    !$omp parallel sections private(decade)
    !$omp section
    do decade = 0, 9
      everyone(decade) = count(land%age / 10 == decade)
    end do
    !$omp section
    do decade = 0, 9
      caught(decade) = count(land%age / 10 == decade .and. land%condition == recovered)
    end do
    !$omp end parallel sections
    where (everyone > 0)
      share = 1000 * caught / everyone
    elsewhere
      share = 0
    end where
  end function attack_by_decade

end module surveillance

module health_service
  use hashing
  use population
  implicit none
  private
  public :: admit, vaccinate, oldest_first, restrictions

contains

  pure integer function severity(age)
    integer, intent(in) :: age

    severity = 5 + age * age / 60
  end function severity

  ! Each town fills its own beds, and turns the rest away.
  subroutine admit(land, illness, day, refused)
    type(region), intent(inout) :: land
    type(disease), intent(in) :: illness
    integer, intent(in) :: day
    integer, intent(out) :: refused
    integer :: town, person, first, last, free

    refused = 0
    !$omp parallel do private(person, first, last, free) reduction(+: refused)
    do town = 1, land%towns
      last = town * land%town_size
      first = last - land%town_size + 1
      free = land%beds(town) - count(land%condition(first:last) == in_hospital)
      patients: do person = first, last
        if (land%condition(person) /= infectious) cycle patients
        if (.not. chance(person, 500 + day, severity(land%age(person)))) cycle patients
        if (free > 0) then
          free = free - 1
          land%condition(person) = in_hospital
          land%days_left(person) = illness%hospital_days
        else
          refused = refused + 1
        end if
      end do patients
    end do
  end subroutine admit

  recursive subroutine merge_sort(key, order)
    integer, intent(in) :: key(:)
    integer, intent(inout) :: order(:)
    integer :: merged(size(order)), half, left, right, k
    logical :: take_left

    if (size(order) < 2) return
    half = size(order) / 2
    !$omp task shared(key, order) if(half > 100)
    call merge_sort(key, order(:half))
    !$omp end task
    call merge_sort(key, order(half + 1:))
    !$omp taskwait
    left = 1
    right = half + 1
    do k = 1, size(order)
      take_left = right > size(order)
      if (.not. take_left .and. left <= half) take_left = key(order(left)) >= key(order(right))
      if (take_left) then
        merged(k) = order(left)
        left = left + 1
      else
        merged(k) = order(right)
        right = right + 1
      end if
    end do
    order = merged
  end subroutine merge_sort

  subroutine oldest_first(land, queue)
    type(region), intent(in) :: land
    integer, allocatable, intent(out) :: queue(:)
    integer :: person

    queue = [(person, person = 1, land%people)]
    !$omp parallel
    !$omp single
    call merge_sort(land%age, queue)
    !$omp end single
    !$omp end parallel
  end subroutine oldest_first

  subroutine vaccinate(land, queue, next, doses)
    type(region), intent(inout) :: land
    integer, intent(in) :: queue(:), doses
    integer, intent(inout) :: next
    integer :: given

    given = 0
    do while (given < doses .and. next <= size(queue))
      associate (condition => land%condition(queue(next)))
        if (condition == susceptible .and. chance(queue(next), 900, 850)) then
          condition = vaccinated
          given = given + 1
        end if
      end associate
      next = next + 1
    end do
  end subroutine vaccinate

  ! Restrictions come quickly when the wards fill, and are lifted slowly.
  pure integer function restrictions(current, occupied, beds)
    integer, intent(in) :: current, occupied, beds

    if (3 * occupied > beds) then
      restrictions = min(60, current + 15)
    else
      restrictions = max(0, current - 5)
    end if
  end function restrictions

end module health_service

module scenario
  use hashing
  use population
  use contagion
  use surveillance
  use health_service
  implicit none
  private
  public :: run_season

contains

  subroutine record(checksum, news)
    integer(i8), intent(inout) :: checksum
    type(bulletin), intent(in) :: news

    call fold_all(checksum, news%totals)
    call fold(checksum, news%absences)
    call fold(checksum, news%worst_town)
  end subroutine record

  subroutine run_season(illness, days, doses, checksum)
    type(disease), intent(in) :: illness
    integer, intent(in) :: days, doses
    integer(i8), intent(inout) :: checksum
    type(region) :: land
    type(bulletin) :: news
    integer, allocatable :: queue(:)
    integer :: day, next, distancing, refused

    call settle(6, 80, land)
    call seed_cases(land, illness, 8)
    call oldest_first(land, queue)
    next = 1
    distancing = 0
    do day = 1, days
      call spread_one_day(land, illness, day, distancing)
      call admit(land, illness, day, refused)
      if (day > 5) call vaccinate(land, queue, next, doses)
      news = daily_bulletin(land)
      distancing = restrictions(distancing, news%totals(in_hospital), sum(land%beds))
      call record(checksum, news)
      call fold(checksum, refused)
    end do
    call fold_all(checksum, attack_by_decade(land))
    call fold_all(checksum, land%condition)
  end subroutine run_season

end module scenario

program epidemic
  use hashing, only: i8
  use population, only: disease
  use scenario
  implicit none
  integer(i8) :: checksum

  checksum = 1
  call run_season(disease(), 12, 0, checksum)
  call run_season(disease(transmission=140, latent_days=1), 12, 10, checksum)
  print '(a,i0)', 'checksum=', checksum
end program epidemic
