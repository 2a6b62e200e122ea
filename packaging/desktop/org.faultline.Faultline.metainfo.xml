<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.faultline.Faultline</id>
  <name>Faultline</name>
  <summary>Triage GPU-offload compiler bugs</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Faultline is a workbench for people who triage OpenMP and OpenACC compiler bugs in Fortran, C and C++. It shows on
      which compilers and GPUs each finding fails, beside its reproducer.
    </p>
    <ul>
      <li>Rerun findings on this computer, or on clusters over SSH with Slurm or Flux</li>
      <li>Record verdicts, and check citations against the specification</li>
      <li>Compare compiler releases, and write vendor tickets from recorded runs</li>
    </ul>
  </description>
  <launchable type="desktop-id">faultline.desktop</launchable>
  <provides>
    <binary>faultline</binary>
    <mediatype>application/x-faultline-workspace</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
