! A model of a closed lagoon: shallow-water flow, layered salt transport,
! seepage through the bed, and drifting floats. The kernels use OpenACC.
! A correct run conserves water and salt, and prints check=pass.

module lagoon_constants
  implicit none
  integer, parameter :: dp = selected_real_kind(14, 200)
  integer, parameter :: i8 = selected_int_kind(18)
  real(dp), parameter :: pi = 3.14159265358979323846_dp
  real(dp), parameter :: gravity = 9.80665_dp        ! m/s^2
  real(dp), parameter :: earth_rate = 7.2921e-5_dp   ! rad/s
  real(dp), parameter :: air_density = 1.225_dp      ! kg/m^3
  real(dp), parameter :: water_density = 1000.0_dp   ! kg/m^3
  real(dp), parameter :: dry_depth = 1.0e-6_dp       ! m
end module lagoon_constants

module lagoon_settings
  use lagoon_constants, only: dp
  implicit none
  private
  public :: settings, storm_settings, calm_settings, validate

  type :: settings
    character(len=16) :: name = 'unnamed'
    integer :: nx = 24, ny = 16, layers = 5
    integer :: steps = 30
    integer :: floats = 40
    real(dp) :: length = 2400.0_dp, width = 1600.0_dp
    real(dp) :: latitude = 45.0_dp
    real(dp) :: courant = 0.35_dp
    real(dp) :: manning = 0.025_dp
    real(dp) :: wind(2) = 0.0_dp
    real(dp) :: surge = 0.0_dp
    real(dp) :: mixing = 2.0e-3_dp
  end type settings

contains

  function storm_settings() result(cfg)
    type(settings) :: cfg

    cfg%name = 'storm'
    cfg%wind = [14.0_dp, -5.0_dp]
    cfg%surge = 0.4_dp
    cfg%mixing = 8.0e-3_dp
  end function storm_settings

  ! Without wind or a surge, nothing should move.
  function calm_settings() result(cfg)
    type(settings) :: cfg

    cfg%name = 'calm'
    cfg%nx = 12
    cfg%ny = 10
    cfg%steps = 8
    cfg%floats = 6
  end function calm_settings

  subroutine validate(cfg)
    type(settings), intent(in) :: cfg

    if (cfg%nx < 4 .or. cfg%ny < 4) error stop 'the mesh is too coarse'
    if (cfg%layers < 2) error stop 'mixing needs two layers'
    if (cfg%courant <= 0.0_dp .or. cfg%courant > 0.5_dp) then
      error stop 'the Courant number must lie in (0, 0.5]'
    end if
    if (abs(cfg%latitude) > 90.0_dp) error stop 'no such latitude'
  end subroutine validate

end module lagoon_settings

module lagoon_random
  use lagoon_constants, only: dp, i8, pi
  implicit none
  private
  public :: generator, uniform, normal

  ! A multiplicative generator, so that every compiler draws the same numbers.
  type :: generator
    integer(i8) :: state = 20011_i8
  end type generator

  integer(i8), parameter :: modulus = 2147483647_i8, multiplier = 48271_i8

contains

  function uniform(rng) result(x)
    type(generator), intent(inout) :: rng
    real(dp) :: x

    rng%state = mod(rng%state * multiplier, modulus)
    x = real(rng%state, dp) / real(modulus, dp)
  end function uniform

  function normal(rng, mean, deviation) result(x)
    type(generator), intent(inout) :: rng
    real(dp), intent(in) :: mean, deviation
    real(dp) :: x, radius, angle

    radius = sqrt(-2.0_dp * log(uniform(rng)))
    angle = 2.0_dp * pi * uniform(rng)
    x = mean + deviation * radius * cos(angle)
  end function normal

end module lagoon_random

module lagoon_mesh
  use lagoon_constants
  use lagoon_settings, only: settings
  implicit none
  private
  public :: mesh, build_mesh, mirror, cell_area

  ! Cells are numbered from 1, and one ring of ghost cells surrounds them.
  type :: mesh
    integer :: nx = 0, ny = 0
    real(dp) :: dx = 0.0_dp, dy = 0.0_dp
    real(dp) :: coriolis = 0.0_dp
    real(dp), allocatable :: x(:), y(:)
    real(dp), allocatable :: bed(:, :)
  end type mesh

contains

  subroutine build_mesh(cfg, grid)
    type(settings), intent(in) :: cfg
    type(mesh), intent(out) :: grid
    integer :: i, j

    grid%nx = cfg%nx
    grid%ny = cfg%ny
    grid%dx = cfg%length / cfg%nx
    grid%dy = cfg%width / cfg%ny
    grid%coriolis = 2.0_dp * earth_rate * sin(cfg%latitude * pi / 180.0_dp)
    allocate(grid%x(cfg%nx), grid%y(cfg%ny))
    allocate(grid%bed(0:cfg%nx + 1, 0:cfg%ny + 1), source=0.0_dp)
    grid%x = [((i - 0.5_dp) * grid%dx, i = 1, cfg%nx)]
    grid%y = [((j - 0.5_dp) * grid%dy, j = 1, cfg%ny)]
    do j = 1, cfg%ny
      do i = 1, cfg%nx
        grid%bed(i, j) = bed_level(grid%x(i) / cfg%length, grid%y(j) / cfg%width)
      end do
    end do
    call smooth(grid%nx, grid%ny, grid%bed, passes=2)
  end subroutine build_mesh

  ! A bowl with a winding channel and one sandbank. Both arguments run from 0 to 1.
  pure function bed_level(s, t) result(z)
    real(dp), intent(in) :: s, t
    real(dp) :: z, axis, bank

    axis = 0.5_dp + 0.2_dp * sin(2.0_dp * pi * s)
    bank = exp(-40.0_dp * ((s - 0.7_dp)**2 + (t - 0.7_dp)**2))
    z = -3.0_dp - 2.0_dp * sin(pi * s) * sin(pi * t) &
        - 1.5_dp * exp(-60.0_dp * (t - axis)**2) &
        + 1.8_dp * bank
  end function bed_level

  subroutine smooth(nx, ny, field, passes)
    integer, intent(in) :: nx, ny, passes
    real(dp), intent(inout) :: field(0:nx + 1, 0:ny + 1)
    real(dp) :: filtered(nx, ny)
    integer :: i, j, pass

    do pass = 1, passes
      call mirror(nx, ny, field, 1.0_dp, 1.0_dp)
      !$acc parallel loop collapse(2) copyin(field) copyout(filtered)
      do j = 1, ny
        do i = 1, nx
          filtered(i, j) = 0.5_dp * field(i, j) &
            + 0.125_dp * (field(i - 1, j) + field(i + 1, j) + field(i, j - 1) + field(i, j + 1))
        end do
      end do
      field(1:nx, 1:ny) = filtered
    end do
    call mirror(nx, ny, field, 1.0_dp, 1.0_dp)
  end subroutine smooth

  ! Fills the ghost cells. A sign of -1 makes a wall for that component.
  subroutine mirror(nx, ny, field, sign_x, sign_y)
    integer, intent(in) :: nx, ny
    real(dp), intent(inout) :: field(0:nx + 1, 0:ny + 1)
    real(dp), intent(in) :: sign_x, sign_y
    integer :: i, j

    !$acc data copy(field)
    !$acc parallel loop present(field)
    do j = 1, ny
      field(0, j) = sign_x * field(1, j)
      field(nx + 1, j) = sign_x * field(nx, j)
    end do
    !$acc parallel loop present(field)
    do i = 0, nx + 1
      field(i, 0) = sign_y * field(i, 1)
      field(i, ny + 1) = sign_y * field(i, ny)
    end do
    !$acc end data
  end subroutine mirror

  pure real(dp) function cell_area(grid)
    type(mesh), intent(in) :: grid

    cell_area = grid%dx * grid%dy
  end function cell_area

end module lagoon_mesh

module lagoon_state
  use lagoon_constants
  use lagoon_settings, only: settings
  use lagoon_mesh
  implicit none
  private
  public :: water, fill_lagoon, apply_walls, velocities

  type :: water
    real(dp) :: time = 0.0_dp
    real(dp), allocatable :: h(:, :)          ! depth
    real(dp), allocatable :: hu(:, :), hv(:, :) ! discharge
    real(dp), allocatable :: salt(:, :, :)    ! concentration; layer 1 is at the bed
    real(dp), allocatable :: flow_x(:, :), flow_y(:, :) ! water through each face
  end type water

contains

  subroutine fill_lagoon(cfg, grid, w)
    type(settings), intent(in) :: cfg
    type(mesh), intent(in) :: grid
    type(water), intent(out) :: w
    real(dp) :: distance, height
    integer :: i, j, k

    associate (nx => grid%nx, ny => grid%ny)
      allocate(w%h(0:nx + 1, 0:ny + 1), w%hu(0:nx + 1, 0:ny + 1), &
               w%hv(0:nx + 1, 0:ny + 1), source=0.0_dp)
      allocate(w%salt(0:nx + 1, 0:ny + 1, cfg%layers), source=0.0_dp)
      allocate(w%flow_x(0:nx, ny), source=0.0_dp)
      allocate(w%flow_y(nx, 0:ny), source=0.0_dp)
    end associate
    do j = 1, grid%ny
      do i = 1, grid%nx
        distance = hypot(grid%x(i) - 0.25_dp * cfg%length, grid%y(j) - 0.5_dp * cfg%width)
        w%h(i, j) = cfg%surge * exp(-(distance / 300.0_dp)**2) - grid%bed(i, j)
        ! The salt lies in a wedge, thickest at the seaward end.
        do k = 1, cfg%layers
          height = (k - 0.5_dp) / cfg%layers
          w%salt(i, j, k) = 17.5_dp * (1.0_dp - tanh(4.0_dp * (height + grid%x(i) / cfg%length - 1.0_dp)))
        end do
      end do
    end do
    call apply_walls(grid, w)
  end subroutine fill_lagoon

  subroutine apply_walls(grid, w)
    type(mesh), intent(in) :: grid
    type(water), intent(inout) :: w
    integer :: k

    call mirror(grid%nx, grid%ny, w%h, 1.0_dp, 1.0_dp)
    call mirror(grid%nx, grid%ny, w%hu, -1.0_dp, 1.0_dp)
    call mirror(grid%nx, grid%ny, w%hv, 1.0_dp, -1.0_dp)
    do k = 1, size(w%salt, 3)
      call mirror(grid%nx, grid%ny, w%salt(:, :, k), 1.0_dp, 1.0_dp)
    end do
  end subroutine apply_walls

  subroutine velocities(nx, ny, h, hu, hv, u, v)
    integer, intent(in) :: nx, ny
    real(dp), intent(in), dimension(0:nx + 1, 0:ny + 1) :: h, hu, hv
    real(dp), intent(out), dimension(0:nx + 1, 0:ny + 1) :: u, v
    integer :: i, j

    !$acc kernels copyin(h, hu, hv) copyout(u, v)
    !$acc loop independent
    do j = 0, ny + 1
      !$acc loop independent
      do i = 0, nx + 1
        u(i, j) = hu(i, j) / max(h(i, j), dry_depth)
        v(i, j) = hv(i, j) / max(h(i, j), dry_depth)
      end do
    end do
    !$acc end kernels
  end subroutine velocities

end module lagoon_state

module lagoon_flow
  use lagoon_constants
  use lagoon_mesh, only: mesh
  use lagoon_state
  implicit none
  private
  public :: stable_step, advance_flow

contains

  function stable_step(grid, w, courant) result(dt)
    type(mesh), intent(in) :: grid
    type(water), intent(in) :: w
    real(dp), intent(in) :: courant
    real(dp) :: dt

    dt = courant * min(grid%dx, grid%dy) / fastest_wave(grid%nx, grid%ny, w%h, w%hu, w%hv)
  end function stable_step

  function fastest_wave(nx, ny, h, hu, hv) result(speed)
    integer, intent(in) :: nx, ny
    real(dp), intent(in), dimension(0:nx + 1, 0:ny + 1) :: h, hu, hv
    real(dp) :: speed, fastest, current
    integer :: i, j

    fastest = 0.0_dp
    !$acc parallel loop collapse(2) private(current) reduction(max: fastest) &
    !$acc&   copyin(h, hu, hv)
    do j = 1, ny
      do i = 1, nx
        current = max(abs(hu(i, j)), abs(hv(i, j))) / max(h(i, j), dry_depth)
        fastest = max(fastest, current + sqrt(gravity * h(i, j)))
      end do
    end do
    speed = fastest
  end function fastest_wave

  ! The Rusanov flux across a face, from depths that are rebuilt over the higher
  ! bed. Each side gets its own pressure, so that still water stays still.
  pure subroutine face_flux(hl, hr, zl, zr, ul, ur, tl, tr, mass, left, right, along)
    !$acc routine seq
    real(dp), intent(in) :: hl, hr, zl, zr, ul, ur, tl, tr
    real(dp), intent(out) :: mass, left, right, along
    real(dp) :: dl, dr, speed, momentum

    dl = max(0.0_dp, hl + zl - max(zl, zr))
    dr = max(0.0_dp, hr + zr - max(zl, zr))
    speed = max(abs(ul) + sqrt(gravity * dl), abs(ur) + sqrt(gravity * dr))
    mass = 0.5_dp * (dl * ul + dr * ur - speed * (dr - dl))
    momentum = 0.5_dp * (dl * ul**2 + dr * ur**2 + 0.5_dp * gravity * (dl**2 + dr**2) &
                         - speed * (dr * ur - dl * ul))
    left = momentum + 0.5_dp * gravity * (hl**2 - dl**2)
    right = momentum + 0.5_dp * gravity * (hr**2 - dr**2)
    along = mass * merge(tl, tr, mass > 0.0_dp)
  end subroutine face_flux

  subroutine sweep(nx, ny, rx, ry, bed, u, v, h, hu, hv, fx, fy)
    integer, intent(in) :: nx, ny
    real(dp), intent(in) :: rx, ry
    real(dp), intent(in), dimension(0:nx + 1, 0:ny + 1) :: bed, u, v
    real(dp), intent(inout), dimension(0:nx + 1, 0:ny + 1) :: h, hu, hv
    real(dp), intent(out) :: fx(0:nx, ny), fy(nx, 0:ny)
    real(dp) :: px(3, 0:nx, ny), py(3, nx, 0:ny)
    integer :: i, j

    !$acc data copyin(bed, u, v) copy(h, hu, hv) &
    !$acc&     copyout(fx, fy) create(px, py)
    !$acc parallel loop gang async(1)
    do j = 1, ny
      !$acc loop vector
      do i = 0, nx
        call face_flux(h(i, j), h(i + 1, j), bed(i, j), bed(i + 1, j), &
                       u(i, j), u(i + 1, j), v(i, j), v(i + 1, j), &
                       fx(i, j), px(1, i, j), px(2, i, j), px(3, i, j))
      end do
    end do
    !$acc parallel loop gang async(2)
    do j = 0, ny
      !$acc loop vector
      do i = 1, nx
        call face_flux(h(i, j), h(i, j + 1), bed(i, j), bed(i, j + 1), &
                       v(i, j), v(i, j + 1), u(i, j), u(i, j + 1), &
                       fy(i, j), py(1, i, j), py(2, i, j), py(3, i, j))
      end do
    end do
    !$acc wait(1, 2)
    !$acc parallel loop collapse(2)
    do j = 1, ny
      do i = 1, nx
        h(i, j) = h(i, j) - rx * (fx(i, j) - fx(i - 1, j)) - ry * (fy(i, j) - fy(i, j - 1))
        hu(i, j) = hu(i, j) - rx * (px(1, i, j) - px(2, i - 1, j)) &
                            - ry * (py(3, i, j) - py(3, i, j - 1))
        hv(i, j) = hv(i, j) - rx * (px(3, i, j) - px(3, i - 1, j)) &
                            - ry * (py(1, i, j) - py(2, i, j - 1))
      end do
    end do
    !$acc end data
  end subroutine sweep

  subroutine advance_flow(grid, w, dt)
    type(mesh), intent(in) :: grid
    type(water), intent(inout) :: w
    real(dp), intent(in) :: dt
    real(dp), allocatable :: u(:, :), v(:, :)

    allocate(u, v, mold=w%h)
    call velocities(grid%nx, grid%ny, w%h, w%hu, w%hv, u, v)
    call sweep(grid%nx, grid%ny, dt / grid%dx, dt / grid%dy, grid%bed, u, v, &
               w%h, w%hu, w%hv, w%flow_x, w%flow_y)
  end subroutine advance_flow

end module lagoon_flow

module lagoon_salt
  use lagoon_constants
  use lagoon_mesh, only: mesh
  use lagoon_state, only: water
  implicit none
  private
  public :: transport_salt, density

contains

  ! A fit for brackish water near 15 degrees Celsius.
  elemental function density(salinity) result(rho)
    !$acc routine seq
    real(dp), intent(in) :: salinity
    real(dp) :: rho

    rho = water_density - 0.9_dp + salinity * (0.765_dp + 1.0e-4_dp * salinity)
  end function density

  ! Upwind transport with the face flows that moved the water.
  subroutine advect_layer(nx, ny, rx, ry, before, after, fx, fy, c)
    integer, intent(in) :: nx, ny
    real(dp), intent(in) :: rx, ry
    real(dp), intent(in), dimension(0:nx + 1, 0:ny + 1) :: before, after
    real(dp), intent(in) :: fx(0:nx, ny), fy(nx, 0:ny)
    real(dp), intent(inout) :: c(0:nx + 1, 0:ny + 1)
    real(dp) :: amount(nx, ny), east, west, north, south
    integer :: i, j

    !$acc data copyin(before, after, fx, fy) copy(c) create(amount)
    !$acc parallel loop tile(8, 4) private(east, west, north, south)
    do j = 1, ny
      do i = 1, nx
        east = fx(i, j) * merge(c(i, j), c(i + 1, j), fx(i, j) > 0.0_dp)
        west = fx(i - 1, j) * merge(c(i - 1, j), c(i, j), fx(i - 1, j) > 0.0_dp)
        north = fy(i, j) * merge(c(i, j), c(i, j + 1), fy(i, j) > 0.0_dp)
        south = fy(i, j - 1) * merge(c(i, j - 1), c(i, j), fy(i, j - 1) > 0.0_dp)
        amount(i, j) = before(i, j) * c(i, j) - rx * (east - west) - ry * (north - south)
      end do
    end do
    !$acc parallel loop collapse(2)
    do j = 1, ny
      do i = 1, nx
        c(i, j) = amount(i, j) / after(i, j)
      end do
    end do
    !$acc end data
  end subroutine advect_layer

  ! Stable layering damps the eddies between two layers.
  subroutine eddy_diffusivity(nx, ny, nz, background, h, c, kappa)
    integer, intent(in) :: nx, ny, nz
    real(dp), intent(in) :: background
    real(dp), intent(in) :: h(0:nx + 1, 0:ny + 1), c(0:nx + 1, 0:ny + 1, nz)
    real(dp), intent(out) :: kappa(nx, ny, 0:nz)
    real(dp), parameter :: shear_squared = 0.05_dp
    real(dp) :: richardson
    integer :: i, j, k

    !$acc parallel loop collapse(3) private(richardson) copyin(h, c) copyout(kappa)
    do k = 0, nz
      do j = 1, ny
        do i = 1, nx
          if (k == 0 .or. k == nz) then
            kappa(i, j, k) = 0.0_dp
          else
            richardson = gravity * nz * (density(c(i, j, k)) - density(c(i, j, k + 1))) &
                         / (water_density * h(i, j) * shear_squared)
            kappa(i, j, k) = background / (1.0_dp + 3.3_dp * max(richardson, 0.0_dp))**1.5_dp
          end if
        end do
      end do
    end do
  end subroutine eddy_diffusivity

  ! Implicit diffusion in each column, by elimination and back substitution.
  subroutine mix_columns(nx, ny, nz, dt, h, kappa, c)
    integer, intent(in) :: nx, ny, nz
    real(dp), intent(in) :: dt
    real(dp), intent(in) :: h(0:nx + 1, 0:ny + 1), kappa(nx, ny, 0:nz)
    real(dp), intent(inout) :: c(0:nx + 1, 0:ny + 1, nz)
    real(dp), allocatable :: work(:)
    real(dp) :: ratio, below, above, pivot
    integer :: i, j, k

    allocate(work(nz))
    !$acc parallel loop gang vector collapse(2) copyin(h, kappa) copy(c) &
    !$acc&   private(ratio, below, work, above, pivot) firstprivate(dt)
    do j = 1, ny
      do i = 1, nx
        ratio = dt * (nz / h(i, j))**2
        above = ratio * kappa(i, j, 1)
        pivot = 1.0_dp + above
        work(1) = above / pivot
        c(i, j, 1) = c(i, j, 1) / pivot
        !$acc loop seq
        do k = 2, nz
          below = above
          above = ratio * kappa(i, j, k)
          pivot = 1.0_dp + above + below * (1.0_dp - work(k - 1))
          work(k) = above / pivot
          c(i, j, k) = (c(i, j, k) + below * c(i, j, k - 1)) / pivot
        end do
        !$acc loop seq
        do k = nz - 1, 1, -1
          c(i, j, k) = c(i, j, k) + work(k) * c(i, j, k + 1)
        end do
      end do
    end do
    deallocate(work)
  end subroutine mix_columns

  subroutine vertical_exchange(grid, w, background, dt)
    type(mesh), intent(in) :: grid
    type(water), intent(inout) :: w
    real(dp), intent(in) :: background, dt
    real(dp), allocatable :: kappa(:, :, :)
    integer :: nz

    nz = size(w%salt, 3)
    allocate(kappa(grid%nx, grid%ny, 0:nz))
    call eddy_diffusivity(grid%nx, grid%ny, nz, background, w%h, w%salt, kappa)
    call mix_columns(grid%nx, grid%ny, nz, dt, w%h, kappa, w%salt)
  end subroutine vertical_exchange

  subroutine transport_salt(grid, w, old_depth, background, dt)
    type(mesh), intent(in) :: grid
    type(water), intent(inout) :: w
    real(dp), intent(in) :: old_depth(:, :), background, dt
    integer :: k

    do k = 1, size(w%salt, 3)
      call advect_layer(grid%nx, grid%ny, dt / grid%dx, dt / grid%dy, old_depth, w%h, &
                        w%flow_x, w%flow_y, w%salt(:, :, k))
    end do
    if (background > 0.0_dp) call vertical_exchange(grid, w, background, dt)
  end subroutine transport_salt

end module lagoon_salt

module lagoon_forcing
  use lagoon_constants
  use lagoon_settings, only: settings
  use lagoon_mesh, only: mesh
  use lagoon_state, only: water
  implicit none
  private
  public :: apply_forcing

contains

  ! The sea roughens as the wind rises, until the drag levels off.
  pure function drag_coefficient(speed) result(drag)
    real(dp), intent(in) :: speed
    real(dp) :: drag

    select case (int(speed))
    case (:10)
      drag = 1.2e-3_dp
    case (11:24)
      drag = (0.49_dp + 0.065_dp * speed) * 1.0e-3_dp
    case default
      drag = 2.1e-3_dp
    end select
  end function drag_coefficient

  subroutine push_and_turn(n, push_x, push_y, angle, hu, hv)
    integer, intent(in) :: n
    real(dp), intent(in) :: push_x, push_y, angle
    real(dp), intent(inout) :: hu(n), hv(n)
    real(dp) :: cosine, sine, turned
    integer :: cell

    cosine = cos(angle)
    sine = sin(angle)
    !$acc parallel copy(hu, hv) firstprivate(cosine, sine)
    !$acc loop gang vector private(turned)
    do cell = 1, n
      turned = cosine * hu(cell) + sine * hv(cell)
      hv(cell) = cosine * hv(cell) - sine * hu(cell) + push_y
      hu(cell) = turned + push_x
    end do
    !$acc end parallel
  end subroutine push_and_turn

  ! Friction is implicit, so that it can stop the flow but never reverse it.
  subroutine bed_friction(n, strength, h, hu, hv)
    integer, intent(in) :: n
    real(dp), intent(in) :: strength, h(n)
    real(dp), intent(inout) :: hu(n), hv(n)
    real(dp) :: damping
    integer :: cell

    !$acc parallel loop private(damping) copyin(h) copy(hu, hv) if(n > 64)
    do cell = 1, n
      if (h(cell) > dry_depth) then
        damping = 1.0_dp + strength * sqrt(hu(cell)**2 + hv(cell)**2) / h(cell)**(7.0_dp / 3.0_dp)
        hu(cell) = hu(cell) / damping
        hv(cell) = hv(cell) / damping
      else
        hu(cell) = 0.0_dp
        hv(cell) = 0.0_dp
      end if
    end do
  end subroutine bed_friction

  subroutine apply_forcing(cfg, grid, w, dt)
    type(settings), intent(in) :: cfg
    type(mesh), intent(in) :: grid
    type(water), intent(inout) :: w
    real(dp), intent(in) :: dt
    real(dp) :: stress(2), speed, ramp

    speed = norm2(cfg%wind)
    ramp = min(1.0_dp, w%time / 60.0_dp)
    stress = ramp * air_density / water_density * drag_coefficient(speed) * speed * cfg%wind
    call push_and_turn(size(w%h), dt * stress(1), dt * stress(2), dt * grid%coriolis, w%hu, w%hv)
    call bed_friction(size(w%h), dt * gravity * cfg%manning**2, w%h, w%hu, w%hv)
  end subroutine apply_forcing

end module lagoon_forcing

module lagoon_aquifer
  use lagoon_constants, only: dp
  use lagoon_mesh, only: mesh
  use lagoon_state, only: water
  implicit none
  private
  public :: solver_report, aquifer_head

  type :: solver_report
    integer :: iterations = 0
    real(dp) :: residual = 0.0_dp
    logical :: converged = .false.
  end type solver_report

  integer, parameter :: most_iterations = 200
  real(dp), parameter :: leakage = 0.3_dp, tolerance = 1.0e-9_dp

contains

  function inner(n, a, b) result(total)
    integer, intent(in) :: n
    real(dp), intent(in) :: a(n), b(n)
    real(dp) :: total, partial
    integer :: i

    partial = 0.0_dp
    !$acc parallel loop reduction(+: partial) copyin(a, b)
    do i = 1, n
      partial = partial + a(i) * b(i)
    end do
    total = partial
  end function inner

  subroutine combine(n, alpha, x, beta, y)
    integer, intent(in) :: n
    real(dp), intent(in) :: alpha, beta, x(n)
    real(dp), intent(inout) :: y(n)

    !$acc kernels copyin(x) copy(y)
    y(:) = alpha * x(:) + beta * y(:)
    !$acc end kernels
  end subroutine combine

  ! The head is zero beyond the shore.
  subroutine leaky_laplacian(nx, ny, p, q)
    integer, intent(in) :: nx, ny
    real(dp), intent(in) :: p(nx, ny)
    real(dp), intent(out) :: q(nx, ny)
    real(dp) :: around
    integer :: i, j

    !$acc parallel loop collapse(2) private(around) copyin(p) copyout(q)
    do j = 1, ny
      do i = 1, nx
        around = 0.0_dp
        if (i > 1) around = around + p(i - 1, j)
        if (i < nx) around = around + p(i + 1, j)
        if (j > 1) around = around + p(i, j - 1)
        if (j < ny) around = around + p(i, j + 1)
        q(i, j) = (4.0_dp + leakage) * p(i, j) - around
      end do
    end do
  end subroutine leaky_laplacian

  ! Finds the steady head under the lagoon by conjugate gradients.
  subroutine aquifer_head(grid, w, head, report)
    type(mesh), intent(in) :: grid
    type(water), intent(in) :: w
    real(dp), allocatable, intent(out) :: head(:, :)
    type(solver_report), intent(out) :: report
    real(dp), dimension(grid%nx, grid%ny) :: r, p, q
    real(dp) :: rho, previous, alpha
    integer :: n

    n = grid%nx * grid%ny
    allocate(head(grid%nx, grid%ny), source=0.0_dp)
    r = leakage * (w%h(1:grid%nx, 1:grid%ny) + grid%bed(1:grid%nx, 1:grid%ny))
    p = r
    rho = inner(n, r, r)
    iterate: do while (report%iterations < most_iterations)
      report%converged = sqrt(rho) < tolerance
      if (report%converged) exit iterate
      call leaky_laplacian(grid%nx, grid%ny, p, q)
      alpha = rho / inner(n, p, q)
      call combine(n, alpha, p, 1.0_dp, head)
      call combine(n, -alpha, q, 1.0_dp, r)
      previous = rho
      rho = inner(n, r, r)
      call combine(n, 1.0_dp, r, rho / previous, p)
      report%iterations = report%iterations + 1
    end do iterate
    report%residual = sqrt(rho)
  end subroutine aquifer_head

end module lagoon_aquifer

module lagoon_floats
  use lagoon_constants, only: dp
  use lagoon_random
  use lagoon_mesh, only: mesh
  use lagoon_state, only: water, velocities
  implicit none
  private
  public :: fleet, release, drift, census

  ! Positions are in cells, so that cell i spans i - 1 to i.
  type :: fleet
    real(dp), allocatable :: x(:), y(:)
    real(dp), allocatable :: travelled(:)
  end type fleet

contains

  subroutine release(grid, number, floats)
    type(mesh), intent(in) :: grid
    integer, intent(in) :: number
    type(fleet), intent(out) :: floats
    type(generator) :: rng
    integer :: n

    allocate(floats%x(number), floats%y(number))
    allocate(floats%travelled(number), source=0.0_dp)
    do n = 1, number
      floats%x(n) = inside(normal(rng, 0.4_dp * grid%nx, 2.0_dp), grid%nx)
      floats%y(n) = inside(grid%ny * uniform(rng), grid%ny)
    end do
  end subroutine release

  pure function inside(position, cells) result(kept)
    !$acc routine seq
    real(dp), intent(in) :: position
    integer, intent(in) :: cells
    real(dp) :: kept

    kept = min(max(position, 0.01_dp), cells - 0.01_dp)
  end function inside

  pure function sample(nx, ny, field, x, y) result(value)
    !$acc routine seq
    integer, intent(in) :: nx, ny
    real(dp), intent(in) :: field(0:nx + 1, 0:ny + 1), x, y
    real(dp) :: value, s, t
    integer :: i, j

    i = int(x + 0.5_dp)
    j = int(y + 0.5_dp)
    s = x + 0.5_dp - i
    t = y + 0.5_dp - j
    value = (1.0_dp - t) * ((1.0_dp - s) * field(i, j) + s * field(i + 1, j)) &
            + t * ((1.0_dp - s) * field(i, j + 1) + s * field(i + 1, j + 1))
  end function sample

  subroutine midpoint_step(nx, ny, number, rx, ry, u, v, x, y, travelled)
    integer, intent(in) :: nx, ny, number
    real(dp), intent(in) :: rx, ry
    real(dp), intent(in), dimension(0:nx + 1, 0:ny + 1) :: u, v
    real(dp), intent(inout), dimension(number) :: x, y, travelled
    real(dp) :: middle(2), move(2)
    integer :: n

    !$acc enter data copyin(u, v)
    !$acc parallel loop private(middle, move) present(u, v) copy(x, y, travelled)
    do n = 1, number
      middle(1) = inside(x(n) + 0.5_dp * rx * sample(nx, ny, u, x(n), y(n)), nx)
      middle(2) = inside(y(n) + 0.5_dp * ry * sample(nx, ny, v, x(n), y(n)), ny)
      move(1) = rx * sample(nx, ny, u, middle(1), middle(2))
      move(2) = ry * sample(nx, ny, v, middle(1), middle(2))
      x(n) = inside(x(n) + move(1), nx)
      y(n) = inside(y(n) + move(2), ny)
      travelled(n) = travelled(n) + sqrt(move(1)**2 + move(2)**2)
    end do
    !$acc exit data delete(u, v)
  end subroutine midpoint_step

  subroutine drift(grid, w, floats, dt)
    type(mesh), intent(in) :: grid
    type(water), intent(in) :: w
    type(fleet), intent(inout) :: floats
    real(dp), intent(in) :: dt
    real(dp), dimension(0:grid%nx + 1, 0:grid%ny + 1) :: u, v

    call velocities(grid%nx, grid%ny, w%h, w%hu, w%hv, u, v)
    call midpoint_step(grid%nx, grid%ny, size(floats%x), dt / grid%dx, dt / grid%dy, &
                       u, v, floats%x, floats%y, floats%travelled)
  end subroutine drift

  ! Counts the floats in each strip across the lagoon.
  subroutine census(x, counts)
    real(dp), intent(in), contiguous :: x(:)
    integer, intent(out), contiguous :: counts(:)
    integer :: n, strip, number

    counts = 0
    number = size(x)
    !$acc parallel loop private(strip) copyin(x) copy(counts)
    do n = 1, number
      strip = int(x(n)) + 1
      !$acc atomic update
      counts(strip) = counts(strip) + 1
    end do
  end subroutine census

end module lagoon_floats

module lagoon_budget
  use lagoon_constants
  use lagoon_mesh, only: mesh, cell_area
  use lagoon_state, only: water
  implicit none
  private
  public :: budget, take_budget, relative_change

  type :: budget
    real(dp) :: volume = 0.0_dp, salt = 0.0_dp, kinetic = 0.0_dp
    real(dp) :: freshest = 0.0_dp, saltiest = 0.0_dp
  end type budget

contains

  subroutine integrate(nx, ny, nz, h, hu, hv, c, volume, salt, kinetic)
    integer, intent(in) :: nx, ny, nz
    real(dp), intent(in), dimension(0:nx + 1, 0:ny + 1) :: h, hu, hv
    real(dp), intent(in) :: c(0:nx + 1, 0:ny + 1, nz)
    real(dp), intent(out) :: volume, salt, kinetic
    real(dp) :: depths, amounts, energies, column
    integer :: i, j, k

    depths = 0.0_dp
    amounts = 0.0_dp
    energies = 0.0_dp
    !$acc parallel loop gang collapse(2) private(column) copyin(h, hu, hv, c) &
    !$acc&   reduction(+: depths, amounts, energies)
    do j = 1, ny
      do i = 1, nx
        column = 0.0_dp
        !$acc loop vector reduction(+: column)
        do k = 1, nz
          column = column + c(i, j, k)
        end do
        depths = depths + h(i, j)
        amounts = amounts + h(i, j) * column / nz
        energies = energies + 0.5_dp * (hu(i, j)**2 + hv(i, j)**2) / h(i, j)
      end do
    end do
    volume = depths
    salt = amounts
    kinetic = energies
  end subroutine integrate

  function take_budget(grid, w) result(b)
    type(mesh), intent(in) :: grid
    type(water), intent(in) :: w
    type(budget) :: b

    call integrate(grid%nx, grid%ny, size(w%salt, 3), w%h, w%hu, w%hv, w%salt, &
                   b%volume, b%salt, b%kinetic)
    b%volume = b%volume * cell_area(grid)
    b%salt = b%salt * cell_area(grid)
    b%kinetic = b%kinetic * cell_area(grid) * water_density
    b%freshest = minval(w%salt(1:grid%nx, 1:grid%ny, :))
    b%saltiest = maxval(w%salt(1:grid%nx, 1:grid%ny, :))
  end function take_budget

  pure real(dp) function relative_change(before, after)
    real(dp), intent(in) :: before, after

    relative_change = abs(after - before) / max(abs(before), tiny(before))
  end function relative_change

end module lagoon_budget

module lagoon_model
  use lagoon_constants, only: dp
  use lagoon_settings
  use lagoon_mesh, only: mesh, build_mesh
  use lagoon_state, only: water, fill_lagoon, apply_walls
  use lagoon_flow
  use lagoon_salt, only: transport_salt
  use lagoon_forcing
  use lagoon_aquifer
  use lagoon_floats
  use lagoon_budget
  implicit none
  private
  public :: simulate

contains

  subroutine take_step(cfg, grid, w, floats)
    type(settings), intent(in) :: cfg
    type(mesh), intent(in) :: grid
    type(water), intent(inout) :: w
    type(fleet), intent(inout) :: floats
    real(dp) :: old_depth(0:grid%nx + 1, 0:grid%ny + 1), dt

    dt = stable_step(grid, w, cfg%courant)
    old_depth = w%h
    call advance_flow(grid, w, dt)
    call transport_salt(grid, w, old_depth, cfg%mixing, dt)
    call apply_forcing(cfg, grid, w, dt)
    call apply_walls(grid, w)
    call drift(grid, w, floats, dt)
    w%time = w%time + dt
  end subroutine take_step

  ! Runs one scenario, and adds the checks that it fails to the count.
  subroutine simulate(cfg, failures)
    type(settings), intent(in) :: cfg
    integer, intent(inout) :: failures
    type(mesh) :: grid
    type(water) :: w
    type(fleet) :: floats
    type(budget) :: first, last
    type(solver_report) :: report
    real(dp), allocatable :: head(:, :)
    integer :: counts(cfg%nx), step

    call validate(cfg)
    call build_mesh(cfg, grid)
    call fill_lagoon(cfg, grid, w)
    call release(grid, cfg%floats, floats)
    first = take_budget(grid, w)
    do step = 1, cfg%steps
      call take_step(cfg, grid, w, floats)
    end do
    last = take_budget(grid, w)
    call aquifer_head(grid, w, head, report)
    call census(floats%x, counts)

    call require(relative_change(first%volume, last%volume) < 1.0e-12_dp, 'water is conserved')
    call require(relative_change(first%salt, last%salt) < 1.0e-12_dp, 'salt is conserved')
    call require(last%freshest > first%freshest - 1.0e-9_dp .and. &
                 last%saltiest < first%saltiest + 1.0e-9_dp, 'salinity keeps its range')
    call require(report%converged, 'the aquifer converges')
    call require(sum(counts) == cfg%floats, 'no float is lost')
    if (cfg%surge > 0.0_dp) then
      call require(maxval(floats%travelled) > 1.0e-3_dp, 'the floats drift')
      call require(maxval(abs(head)) < cfg%surge, 'the aquifer damps the surge')
    else
      call require(last%kinetic < 1.0e-9_dp, 'still water stays still')
    end if
    print '(a,": ",i0," steps to t=",f0.1," s")', trim(cfg%name), cfg%steps, w%time

  contains

    subroutine require(holds, what)
      logical, intent(in) :: holds
      character(len=*), intent(in) :: what

      if (holds) return
      failures = failures + 1
      print '(4a)', trim(cfg%name), ': expected that ', what
    end subroutine require

  end subroutine simulate

end module lagoon_model

program lagoon
  use lagoon_settings, only: calm_settings, storm_settings
  use lagoon_model, only: simulate
  implicit none
  integer :: failures

  failures = 0
  call simulate(calm_settings(), failures)
  call simulate(storm_settings(), failures)
  print '(a,i0,2a)', 'failures=', failures, ' check=', merge('pass', 'fail', failures == 0)
end program lagoon
