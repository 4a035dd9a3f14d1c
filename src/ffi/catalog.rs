//! Searching a library's parts, and its colours.

use libc::{c_char, size_t};

use super::arguments::{self, hand_over, hand_over_texts, item, write_struct};
use super::guard::guard;
use super::options::read_options;
use super::{handle, mk_error, mk_ldraw_library, mk_material, mk_options};
use crate::ldraw::{Catalog, Library};
use crate::{Error, Options, Result};

/// A part of a library. Its texts last as long as the library does.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_ldraw_part {
    /// What a model calls it: "3001.dat".
    pub name: *const c_char,
    /// "Brick 2 x 4".
    pub title: *const c_char,
    /// "Brick".
    pub category: *const c_char,
}

/// Reads the title of each part, with the threads and the progress callback of `options`, unless
/// that has been done. The calls that need the titles read them too, with the default options.
/// A library with a reader must have a "parts.lst", in which each line begins with a part's name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_ldraw_library_read_catalog(
    library: *const mk_ldraw_library,
    options: *const mk_options,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            handle::read(library, |library| library.catalog(&read_options(options)?).map(drop))
        })
    }
}

/// Finds the parts that have each word of `query` in their number, title, category or keywords.
/// An empty query finds them all. `category` keeps to one, unless it is null or empty.
/// `parts` gets the indices of the best, up to `capacity`, and `count` how many there are in all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_ldraw_library_search(
    library: *const mk_ldraw_library,
    query: *const c_char,
    category: *const c_char,
    parts: *mut u32,
    capacity: size_t,
    count: *mut size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let query = arguments::text(query, "query")?;
            let category = (!category.is_null()).then(|| arguments::text(category, "category"));
            let category = category.transpose()?.filter(|name| !name.is_empty());
            let found = with_catalog(library, |catalog| catalog.search(query, category))?;
            let parts = arguments::array_mut(parts, capacity, "parts")?;
            arguments::write_value(found.len(), count, "count")?;
            parts.iter_mut().zip(found).for_each(|(part, index)| *part = index);
            Ok(())
        })
    }
}

/// Describes the part at an index that a search gave. `size` is `sizeof *part`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_ldraw_library_get_part(
    library: *const mk_ldraw_library,
    index: u32,
    part: *mut mk_ldraw_part,
    size: size_t,
    error: *mut mk_error,
) -> i32 {
    let describe = |catalog: &Catalog| {
        let part = item(catalog.parts(), index, "part")?;
        Ok(mk_ldraw_part {
            name: part.name.as_c_ptr(),
            title: part.title.as_c_ptr(),
            category: part.category.as_c_ptr(),
        })
    };
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || write_struct(with_catalog(library, describe)?, part, size, "mk_ldraw_part"))
    }
}

/// Lists the categories from A to Z. They last as long as the library does. `count` is set even if
/// `capacity` is too small.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_ldraw_library_get_categories(
    library: *const mk_ldraw_library,
    categories: *mut *const c_char,
    capacity: size_t,
    count: *mut size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            with_catalog(library, |catalog| {
                hand_over_texts(catalog.categories(), (categories, "categories"), capacity, count)
            })
        })
    }
}

/// Lists the codes of the colours that a part can be given, in order. `count` is set even if
/// `capacity` is too small.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_ldraw_library_get_colors(
    library: *const mk_ldraw_library,
    codes: *mut u32,
    capacity: size_t,
    count: *mut size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let found = handle::read(library, Library::colors)?;
            hand_over(&found, (codes, "codes"), capacity, (count, "count"))
        })
    }
}

/// Describes a colour. Its name lasts as long as the library does. `size` is `sizeof *material`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_ldraw_library_get_material(
    library: *const mk_ldraw_library,
    code: u32,
    material: *mut mk_material,
    size: size_t,
    error: *mut mk_error,
) -> i32 {
    let describe = |library: &Library| {
        let unknown = || Error::invalid(format!("the library ({library}) has no colour {code}"));
        library.material(code).map(mk_material::from).ok_or_else(unknown)
    };
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            write_struct(handle::read(library, describe)?, material, size, "mk_material")
        })
    }
}

/// # Safety
/// The header's rules for pointers.
unsafe fn with_catalog<T>(
    library: *const mk_ldraw_library,
    body: impl FnOnce(&Catalog) -> Result<T>,
) -> Result<T> {
    // SAFETY: the caller's promise.
    unsafe { handle::read(library, |library| body(library.catalog(&Options::default())?)) }
}
