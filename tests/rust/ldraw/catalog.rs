//! Listing and searching a library's parts and colours.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use meshkiln::ldraw::Catalog;
use meshkiln::scene::Finish;
use meshkiln::{ErrorKind, Options};

use super::library::{write, zip};
use super::*;
use crate::support::corpus;

const FILES: [(&str, &str); 22] = [
    ("parts/3001.dat", "0 Brick  2 x  4\r\n0 Name: 3001.dat\r\n3 16 UP"),
    ("parts/3001P01.DAT", "0 Brick  2 x  4 with Café Pattern"),
    ("parts/30010.dat", "0 =Panel  1 x  2 x  1"),
    ("parts/3005.dat", "\u{FEFF}\n0 Brick  1 x  1"),
    ("parts/6111.dat", "0 Brick  1 x 10"),
    ("parts/3004.dat", "0\tBrick 1 x 2\r0 !KEYWORDS wall,\r0 !keywords Set 375\r"),
    ("parts/30144.dat", "0 Brick  2 x  4 x  3"),
    ("parts/3020.dat", "0 Plate  2 x  4\n3 16 UP\n0 !CATEGORY Late"),
    ("parts/3857.dat", "0 Baseplate 16 x 32"),
    ("parts/3011.dat", "0 Duplo Brick  2 x  4\n0 !CATEGORY BRICK"),
    ("parts/3641.dat", "0 Tyre  6/ 50 x  8 Offset Tread"),
    ("parts/3068b.dat", "0 Tile  2 x  2 with Groove"),
    ("parts/3901.dat", "0 Minifig Hair Male\n0 !CATEGORY Minifig   Headwear"),
    ("parts/bare.dat", "0 Name: bare.dat\n0 a comment\n3 16 UP"),
    ("parts/777.dat", "0 ~Moved to 3068B"),
    ("parts/778.dat", "0 ~Moved to 778"),
    ("parts/433.dat", "0 ~Brick  2 x  4 Holder"),
    ("parts/s/3001s01.dat", "0 Brick  2 x  4 without Front Face"),
    ("parts/notes.txt", "0 Brick notes"),
    ("p/box.dat", "0 Box"),
    ("unofficial/parts/3001.dat", "0 A draft that the official part hides"),
    ("unofficial/parts/99.dat", "0 Arch  1 x  4"),
];

fn library() -> Library {
    Library::from_zip_bytes(zip(&FILES)).unwrap()
}

fn catalog_of(library: &Library) -> &Catalog {
    library.catalog(&Options::default()).unwrap()
}

/// The numbers of what is found, with spaces between them.
fn found(catalog: &Catalog, query: &str, category: Option<&str>) -> String {
    let found = catalog.search(query, category).unwrap();
    let names = found.iter().map(|&index| &catalog.parts()[index as usize].name);
    names.map(|name| name.trim_end_matches(".dat")).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_zip_a_folder_and_a_reader_list_the_same_parts() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &FILES);
    std::fs::create_dir(folder.path().join("parts/folder.dat")).unwrap();
    let list =
        FILES.map(|file| format!("{}   A title\r\n", file.0.rsplit("parts/").next().unwrap()));
    let list = list.concat() + "gone.dat\n../3001.dat\n";
    let files = FILES.map(|(path, text)| (path.to_lowercase(), text));
    let mut files: Vec<_> = files.iter().map(|file| (&*file.0, file.1.as_bytes())).collect();
    files.push(("parts.lst", list.as_bytes()));

    for library in [library(), Library::open(folder.path()).unwrap(), library_of(&files)] {
        let catalog = catalog_of(&library);
        let parts: Vec<_> = catalog.parts().iter().map(|part| format!("{part:?}")).collect();
        let expected = [
            "3005.dat: Brick 1 x 1 (Brick)",
            "3004.dat: Brick 1 x 2 (Brick)",
            "6111.dat: Brick 1 x 10 (Brick)",
            "3001.dat: Brick 2 x 4 (Brick)",
            "30144.dat: Brick 2 x 4 x 3 (Brick)",
            "3020.dat: Plate 2 x 4 (Plate)",
            "3068b.dat: Tile 2 x 2 with Groove (Tile)",
            "99.dat: Arch 1 x 4 (Arch)",
            "bare.dat: bare.dat (Other)",
            "3857.dat: Baseplate 16 x 32 (Baseplate)",
            "3011.dat: Duplo Brick 2 x 4 (Brick)",
            "3901.dat: Minifig Hair Male (Minifig Headwear)",
            "3641.dat: Tyre 6/ 50 x 8 Offset Tread (Tyre)",
            "3001p01.dat: Brick 2 x 4 with Café Pattern (Brick)",
            "30010.dat: Panel 1 x 2 x 1 (Panel)",
        ];
        assert_eq!(parts, expected);
        let categories: Vec<&str> = catalog.categories().iter().map(|name| &**name).collect();
        let expected = "Arch,Baseplate,Brick,Minifig Headwear,Other,Panel,Plate,Tile,Tyre";
        assert_eq!(categories.join(","), expected);
        assert_eq!(catalog.search(" ", None).unwrap(), Vec::from_iter(0..15));
    }
}

#[test]
fn a_size_is_found_however_it_is_written() {
    let library = library();
    let catalog = catalog_of(&library);
    for size in ["2x4", "2 x 4", " 2X4 ", "2 x4", "2x 4", "2×4", "2 * 4", "4x2"] {
        assert_eq!(found(catalog, size, None), "3001 3020 3011 30144 3001p01", "{size}");
    }
    for query in ["brick 2x4", "2x4 Bricks", "bri 2 x 4", "brick, 2x4"] {
        assert_eq!(found(catalog, query, None), "3001 3011 30144 3001p01", "{query}");
    }
    assert_eq!(found(catalog, "1x1", None), "3005");
    assert_eq!(found(catalog, "brick 1 x", None), "3005 3004 6111");
    assert_eq!(found(catalog, "2x4x3", None), "30144");
    assert_eq!(found(catalog, "32", None), "3857");
}

#[test]
fn a_number_finds_its_part_first_even_if_that_has_moved() {
    let library = library();
    let catalog = catalog_of(&library);
    for number in ["3001", "3001.DAT"] {
        assert_eq!(found(catalog, number, None), "3001 3001p01 30010");
    }
    assert_eq!(found(catalog, "3068", None), "3068b");
    assert_eq!(found(catalog, "777", None), "3068b");
    assert_eq!(found(catalog, "3020.dat plate", None), "3020");
    for hidden in ["433", "778", "holder", "moved", "draft", "3001s01", "box", "notes"] {
        assert_eq!(found(catalog, hidden, None), "", "{hidden}");
    }
}

#[test]
fn words_are_found_in_titles_categories_and_keywords() {
    let library = library();
    let catalog = catalog_of(&library);
    let cases = [
        ("plate", "3020 3857"),
        ("tire", "3641"),
        ("CAFE\u{301}", "3001p01"),
        ("headwear", "3901"),
        ("wall set 375", "3004"),
        ("brick tread", ""),
    ];
    for (query, expected) in cases {
        assert_eq!(found(catalog, query, None), expected, "{query}");
    }
    assert_eq!(found(catalog, "2x4", Some("plate")), "3020");
    assert_eq!(found(catalog, "", Some("Minifig Headwear")), "3901");
    assert_eq!(found(catalog, "3001", Some("Minifig")), "");
}

#[test]
fn any_text_is_a_query_up_to_a_limit() {
    let library = library();
    let catalog = catalog_of(&library);
    let pieces = ["", "x", "2", ".", "/", " ", "×", "é", "\0", "s", ".dat", "İ"];
    for [a, b, c] in (0..12 * 12 * 12).map(|n| [n % 12, n / 12 % 12, n / 144].map(|i| pieces[i])) {
        let mut found = catalog.search(&[a, b, c].concat(), None).unwrap();
        found.sort_unstable();
        assert!(found.is_sorted_by(|a, b| a < b) && found.iter().all(|&index| index < 15));
    }
    assert_eq!(found(catalog, &"tyre ".repeat(800), None), "3641");
    assert_eq!(catalog.search(&"a".repeat(4097), None).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn a_long_or_damaged_header_spoils_nothing() {
    let long = format!("0 Gear\n{}0 !CATEGORY Technic\n3 16 UP", "0 !HELP turn it\n".repeat(300));
    let mut bytes = zip(&[("parts/1.dat", "0 Axle of a length"), ("parts/2.dat", &long)]);
    let packed = bytes.windows(5).position(|name| name == b"1.dat").unwrap() + 5;
    bytes[packed..packed + 4].fill(0xFF);
    let library = Library::from_zip_bytes(bytes).unwrap();
    let parts = format!("{:?}", catalog_of(&library).parts());
    assert_eq!(parts, "[1.dat: 1.dat (Other), 2.dat: Gear (Technic)]");
}

#[test]
fn a_header_is_read_however_it_was_saved_and_wherever_it_is_cut() {
    let text = "0 FILE a.dat\n0 _Wedge  1 x 2/3\n0 Name: a.dat\n0 !CATEGORY Roof\n2 24 0 0 0 1 1 1";
    let listed = |bytes: &[u8]| {
        let library = library_of(&[("parts.lst", b"A.DAT"), ("parts/a.dat", bytes)]);
        let catalog = catalog_of(&library);
        (format!("{:?}", catalog.parts()), found(catalog, "1x0.667", None))
    };
    let wide = format!("\u{FEFF}{text}");
    let variants = [
        text.replace('\n', " \r\n\r\n\t").into_bytes(),
        text.replace('\n', "\r").replace(' ', "\u{A0}").into_bytes(),
        wide.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        wide.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [text.replace("2 24", "0 Author: Andr").as_bytes(), b"\xE9"].concat(),
    ];
    for bytes in variants {
        assert_eq!(listed(&bytes), ("[a.dat: Wedge 1 x 2/3 (Roof)]".into(), "a".into()));
        assert!(
            (0..bytes.len()).step_by(3).all(|end| listed(&bytes[..end]).0.starts_with("[a.dat: "))
        );
    }
}

#[test]
fn a_reader_needs_a_list_and_its_error_ends_the_call() {
    let error = library_of(&[]).catalog(&Options::default()).unwrap_err();
    assert!(error.to_string().starts_with("test files: its parts cannot be listed"), "{error}");
    let read = |path: &str| match path {
        "parts.lst" => Ok(Some(b"1.dat".to_vec())),
        "parts/1.dat" => Err(Error::new(ErrorKind::Io, "unplugged")),
        _ => Ok(None),
    };
    let library = Library::from_reader("disk", read).unwrap();
    assert_eq!(library.catalog(&Options::default()).unwrap_err().to_string(), "unplugged");
}

#[test]
fn reading_can_be_cancelled_at_each_report_and_is_done_once() {
    let names: Vec<_> = (0..200).map(|number| format!("parts/{number}.dat")).collect();
    let files: Vec<_> = names.iter().map(|name| (&**name, "0 Brick")).collect();
    let library = Library::from_zip_bytes(zip(&files)).unwrap();
    let read_for = |reports: usize| {
        let (shares, mut options) = (Arc::new(Mutex::new(Vec::new())), Options::default());
        let heard = shares.clone();
        options.progress = Some(Arc::new(move |share| {
            let mut heard = heard.lock().unwrap();
            heard.push(share);
            if heard.len() > reports { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }));
        let count = library.catalog(&options).map(|catalog| catalog.parts().len());
        assert!(shares.lock().unwrap().is_sorted());
        count.map_err(|error| error.kind())
    };
    let needed = (0..).find(|&reports| read_for(reports) != Err(ErrorKind::Canceled)).unwrap();
    assert!(needed > 4);
    assert_eq!(read_for(0), Ok(200));
}

#[test]
fn each_built_in_brick_is_listed_and_loads() {
    let library = Library::builtin();
    let catalog = catalog_of(&library);
    assert_eq!(found(catalog, "2x4", None), "brick-2x4 plate-2x4");
    assert_eq!(found(catalog, "round", Some("Brick")), "round-brick-1x1 round-brick-2x2");
    assert_eq!(found(catalog, "brick-1x1.dat", None), "brick-1x1 round-brick-1x1");
    for part in catalog.parts() {
        assert_eq!(load(&format!("1 4 HERE {}", part.name)).totals().parts, 1);
    }
}

#[test]
fn a_librarys_colours_join_the_common_ones() {
    let config = b"0 !COLOUR Gold CODE 9000 VALUE #FFD700 EDGE #333333 CHROME
        0 !COLOUR Old CODE 4 VALUE #000000 EDGE #333333
        0 !COLOUR Main_Colour CODE 16 VALUE #FFFF80 EDGE #333333
        0 !COLOUR Cherry CODE 4 VALUE #FF0001 EDGE #333333";
    let library = library_of(&[("ldconfig.ldr", config)]);
    let mut expected = Library::builtin().colors().unwrap();
    assert_eq!(expected[..3], [0, 1, 2]);
    expected.push(9000);
    assert_eq!(library.colors().unwrap(), expected);
    let cherry = library.material(4).unwrap();
    assert_eq!((&*cherry.name, cherry.color), ("Cherry", [255, 0, 1, 255]));
    assert_eq!(library.material(9000).unwrap().finish, Finish::Chrome);
    assert_eq!(library.material(9001), None);
}

#[test]
fn the_real_library_gives_what_a_builder_means() {
    let Some(path) = corpus("ldraw/complete.zip") else { return };
    let (library, mut options) = (Library::open(path).unwrap(), Options::default());
    options.threads = 2;
    let catalog = library.catalog(&options).unwrap();
    // Of 16,224 files, Python's zipfile finds 3,043 whose title begins with "~".
    assert_eq!(catalog.parts().len(), 16_224 - 3_043);
    assert_eq!(catalog.search("", Some("Baseplate")).unwrap().len(), 189);
    assert_eq!(library.colors().unwrap().len(), 204 - 2);
    let cases = [
        ("2x4", "3001"),
        ("2 x 4", "3001"),
        ("brick 2x4", "3001"),
        ("3001", "3001"),
        ("brick", "3005"),
        ("", "3005"),
        ("plate 2x1", "3023"),
        ("tile 2x4", "87079"),
        ("slope 45 2x2", "3039"),
        ("baseplate 32x32", "3811"),
        ("technic axle 4", "3705"),
        ("minifigure torso", "973"),
        ("minifig head", "3626"),
        ("4073", "6141"),
        ("bri", "3005"),
        ("bricks", "3005"),
        ("cheese slope", "54200"),
        ("slope 1x1x2/3", "54200"),
        ("headlight brick", "4070"),
        ("gear 24 single axle hole", "3648"),
    ];
    for (query, number) in cases {
        let found = found(catalog, query, None);
        let first = found.split(' ').next().unwrap().trim_end_matches(['a', 'b', 'c']);
        assert_eq!(first, number, "{query}: {found:.80}");
    }
}

#[test]
fn a_whole_word_wins_however_long_the_title() {
    let files = [
        ("parts/1.dat", "0 Wheelbarrow"),
        ("parts/2.dat", "0 Wheel Rim 8 x 18 Deep Notched Hole"),
        ("parts/3.dat", "0 =Car Steering Wheel"),
    ];
    let library = Library::from_zip_bytes(zip(&files)).unwrap();
    assert_eq!(found(catalog_of(&library), "wheel", None), "2 3 1");
    assert_eq!(found(catalog_of(&library), "whee", None), "1 2 3");
}
