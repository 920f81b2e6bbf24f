//! What needs no device. test/integration/rust-user has the rest.
use divscale::*;

// The capabilities Shader and Linkage, and a memory model.
const EMPTY_MODULE: [u32; 12] = [0x07230203, 0x10000, 0, 1, 0, 0x20011, 1, 0x20011, 5, 0x3000e, 0, 1];

#[test]
fn has_the_version_of_the_core() {
    assert_eq!(version(), env!("CARGO_PKG_VERSION"));
}

#[test]
fn says_what_it_thinks_of_a_module() {
    let lowered = run(&EMPTY_MODULE, &Options::new()).unwrap();
    assert_eq!((lowered.words(), lowered.changed()), (&EMPTY_MODULE[..], false));
    let said: Vec<_> = lowered.diagnostics().map(|d| (d.severity, d.code)).collect();
    assert_eq!(said, [(Severity::Warning, "no-functions")]);
    assert_eq!((lowered.counter("fused"), lowered.counter("other")), (Some(0), None));
    assert_eq!(lowered.requirements().count(), 0);

    let error = run(&[], &Options::new()).unwrap_err();
    assert_eq!(error.kind, ErrorKind::MalformedModule);
    assert!(error.to_string().contains("empty"), "{error}");
}

#[test]
fn takes_steps_and_options_by_their_flags() {
    let mut options = Options::new();
    let mut keys = std::collections::HashSet::from([options.cache_key()]);
    for flag in ["exact-div", "denorm32=flush", "for-cross-compiler"] {
        assert!(keys.insert(options.flag(flag).unwrap().clone().cache_key()));
    }
    for flag in ["", "exact-div=1", "denorm32", "denorm32=sometimes", "no\0fuse"] {
        assert_eq!(options.flag(flag).unwrap_err().kind, ErrorKind::InvalidArgument);
    }
}

#[test]
fn lists_and_evaluates_markers() {
    let fmas = markers().find(|marker| marker.name == "amd_div_fmas_f64").unwrap();
    assert_eq!((fmas.result.kind, fmas.result.width), (ValueKind::Float, 64));
    assert_eq!(fmas.operands.last(), Some(&Value { name: "vcc", kind: ValueKind::Flag, width: 1 }));

    let mut options = Options::new();
    assert_eq!(Evaluator::new("amd_add_f32", &options).unwrap().run([1, 2]), 3);
    assert_eq!(evaluate("amd_add_f32", options.guest_mode(0x1c0), &[1, 2]), Ok(0));
    assert_eq!(Evaluator::<1>::new("amd_add_f32", &options).unwrap_err().kind, ErrorKind::InvalidArgument);
    assert_eq!(evaluate("amd_tan_f32", &options, &[0]).unwrap_err().kind, ErrorKind::BadMarker);
}

#[test]
fn probes_each_stage_and_stores_the_profile() {
    let offered = Controls { rounding_rte: true, ..Controls::default() };
    let probe = Probe::new("ours").unwrap().stage(Stage::Fragment).width(32, offered).unwrap();
    let mut drawings = 0;
    let fail_all = |jobs: &[Job]| {
        drawings +=
            jobs.iter().filter(|job| matches!(job.shaders, Shaders::Graphics { vertices: 3, width: 64, .. })).count();
        vec![None; jobs.len()]
    };
    let profile = probe.independence(Independence::All, Independence::Only32Bit).run(1, fail_all).unwrap();
    assert_eq!(drawings, 2);
    assert!(profile.text().contains(" 0 8 0 1 0\n"), "{}", profile.text());

    assert_eq!(Profile::load(profile.text(), "ours").unwrap().text(), profile.text());
    assert!(profile.is_complete() && profile.describe().contains("offers RoundingModeRTE"), "{}", profile.describe());
    assert_eq!(Profile::load_any(profile.text()).unwrap().text(), profile.text());
    let mut theirs = Probe::new("theirs").unwrap().run(9, |jobs| vec![None; jobs.len()]).unwrap();
    assert_eq!(theirs.add(&profile).unwrap_err().kind, ErrorKind::StaleProfile);
    assert_eq!(Profile::load(profile.text(), "theirs").unwrap_err().kind, ErrorKind::StaleProfile);
    assert_eq!(Profile::load("", "ours").unwrap_err().kind, ErrorKind::BadProfile);
}

#[test]
fn refuses_an_output_that_is_too_short() {
    let short = Probe::new("ours").unwrap().run(1, |_| vec![Some(vec![0])]);
    assert_eq!(short.unwrap_err().kind, ErrorKind::InvalidArgument);
    assert!(Probe::new("ours").unwrap().width(8, Controls::default()).is_err());
}
