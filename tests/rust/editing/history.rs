//! Random edits, undos and redos, against a model that copies itself whole at each edit.

use std::collections::BTreeMap;

use fastrand::Rng;
use meshkiln::ldraw::FileFormat::Mpd;
use meshkiln::ldraw::Item;

use super::*;
use crate::support::allocations_in;

#[derive(Clone, Debug, PartialEq)]
struct Row {
    name: String,
    color: u32,
    x: f32,
    step: u32,
}

impl Row {
    fn of(item: &Item) -> Self {
        Self {
            name: item.name.to_string(),
            color: item.color,
            x: item.pose.position.x,
            step: item.step,
        }
    }
}

#[derive(Clone, PartialEq)]
struct Sheet {
    name: String,
    rows: Vec<(ItemId, Row)>,
    steps: u32,
}

impl Sheet {
    fn new(name: &str) -> Self {
        Self { name: name.into(), rows: Vec::new(), steps: 1 }
    }

    fn push(&mut self, id: ItemId, row: Row) {
        self.steps = self.steps.max(row.step + 1);
        self.rows.push((id, row));
        self.rows.sort_by_key(|(_, row)| row.step);
    }
}

fn holds(sheets: &[Sheet], outer: &str, inner: &str) -> bool {
    let rows = sheets.iter().filter(|sheet| sheet.name == outer).flat_map(|sheet| &sheet.rows);
    outer == inner || rows.into_iter().any(|(_, row)| holds(sheets, &row.name, inner))
}

/// Makes one edit in both. `fresh` is a number that no earlier edit had.
fn edit(builder: &mut Builder, sheets: &mut Vec<Sheet>, open: usize, fresh: u32, random: &mut Rng) {
    let (name, other) =
        (format!("{fresh}.ldr"), random.choice(sheets.iter()).unwrap().name.clone());
    let is_cycle = holds(sheets, &other, &sheets[open].name);
    let sheet = &mut sheets[open];
    let (x, step) = (fresh as f32 * 1000.0, random.u32(..sheet.steps + 2));
    let chosen = random.choice(0..sheet.rows.len()).map(|index| (index, sheet.rows[index].0));
    match (random.u32(..11), chosen) {
        (0, Some((index, id))) => {
            builder.set_pose(id, at(x, 0.0, 0.0)).unwrap();
            sheet.rows[index].1.x = x;
        }
        (1, Some((index, id))) => {
            builder.set_color(id, 100 + fresh).unwrap();
            sheet.rows[index].1.color = 100 + fresh;
        }
        (2, Some((index, id))) if step != sheet.rows[index].1.step => {
            builder.set_step(id, step).unwrap();
            let (_, row) = sheet.rows.remove(index);
            sheet.push(id, Row { step, ..row });
        }
        (3, Some((index, id))) => {
            builder.remove(id).unwrap();
            sheet.rows.remove(index);
        }
        (4, _) if step <= sheet.steps => {
            builder.insert_step(step).unwrap();
            sheet.steps += 1;
            sheet.rows.iter_mut().for_each(|(_, row)| row.step += u32::from(row.step >= step));
        }
        (5, _) if step < sheet.steps && sheet.steps > 1 => {
            builder.remove_step(step).unwrap();
            sheet.steps -= 1;
            sheet
                .rows
                .iter_mut()
                .for_each(|(_, row)| row.step -= u32::from(row.step >= step.max(1)));
        }
        (6, _) => {
            builder.add_submodel(&name).unwrap();
            sheets.push(Sheet::new(&name));
        }
        (7, Some((index, _))) => {
            let members = sheet.rows.split_off(index);
            let ids: Vec<_> = members.iter().map(|member| member.0).collect();
            let (mut inner, first) = (Sheet::new(&name), members[0].1.clone());
            for (step, together) in (0..).zip(members.chunk_by(|a, b| a.1.step == b.1.step)) {
                for (id, row) in together {
                    inner.push(*id, Row { x: row.x - first.x, step, ..row.clone() });
                }
            }
            sheet.push(builder.group(&ids, &name).unwrap(), Row { name, color: 16, ..first });
            sheets.push(inner);
        }
        (8, _) if is_cycle => drop(refusal(builder, |it| it.add(&other, 4, Pose::IDENTITY, step))),
        (kind, _) => {
            let name = if kind == 8 { other } else { BRICK.into() };
            let id = builder.add(&name, 4, at(x, 0.0, 0.0), step).unwrap();
            sheet.push(id, Row { name, color: 4, x, step });
        }
    }
}

/// All that an undo must bring back.
struct State {
    sheets: Vec<Sheet>,
    text: Vec<u8>,
    revision: u64,
    /// Where the edit that led here was made.
    open: usize,
}

#[test]
fn random_edits_undos_and_redos_match_a_naive_model() {
    for seed in 0..30 {
        let (mut random, mut builder) = (Rng::with_seed(seed), open("0 A\n"));
        let state = |builder: &Builder, sheets, open| State {
            sheets,
            text: builder.to_bytes(Mpd).unwrap(),
            revision: builder.revision(),
            open,
        };
        let mut states = vec![state(&builder, vec![Sheet::new("test.ldr")], 0)];
        let (mut now, mut open, mut shown) = (0, 0, BTreeMap::new());
        for turn in 1..200 {
            match random.u32(..12) {
                0..=2 => {
                    assert_eq!(builder.undo(), now > 0);
                    if now > 0 {
                        (open, now) = (states[now].open, now - 1);
                    }
                }
                3 | 4 => {
                    assert_eq!(builder.redo(), now + 1 < states.len());
                    if now + 1 < states.len() {
                        (open, now) = (states[now + 1].open, now + 1);
                    }
                }
                5 => {
                    open = random.usize(..states[now].sheets.len());
                    builder.enter(&states[now].sheets[open].name).unwrap();
                }
                kind => {
                    let (mut sheets, count) =
                        (states[now].sheets.clone(), if kind == 6 { 3 } else { 1 });
                    (1..count).for_each(|_| builder.begin_undo_group());
                    for i in 0..count {
                        edit(&mut builder, &mut sheets, open, turn * 3 + i, &mut random);
                        (0..i.min(1)).for_each(|_| builder.end_undo_group());
                    }
                    if builder.revision() != states[now].revision {
                        assert!(states.iter().all(|it| it.revision != builder.revision()));
                        now += 1;
                        states.truncate(now);
                        states.push(state(&builder, sheets, open));
                    }
                }
            }
            let State { sheets, text, revision, .. } = &states[now];
            let rows: Vec<_> = builder.items().map(|item| (item.id, Row::of(&item))).collect();
            assert_eq!(rows, sheets[open].rows, "seed {seed}, turn {turn}");
            assert_eq!(
                (builder.item_count(), builder.step_count()),
                (rows.len(), sheets[open].steps)
            );
            assert!(builder.submodels().map(|it| &**it).eq(sheets.iter().map(|it| &it.name)));
            assert_eq!((&builder.to_bytes(Mpd).unwrap(), builder.revision()), (text, *revision));

            // An engine that reads only the changes still has all the items.
            for id in builder.take_changed().unwrap() {
                shown.remove(&id);
                shown.extend(builder.item(id).map(|item| (id, Row::of(&item))));
            }
            assert_eq!(shown, rows.into_iter().collect());
        }
        let mut copy = open_bytes(&states[now].text);
        for sheet in &states[now].sheets {
            copy.enter(&sheet.name).unwrap();
            assert!(
                copy.items().map(|it| Row::of(&it)).eq(sheet.rows.iter().map(|it| it.1.clone()))
            );
            assert_eq!(copy.step_count(), sheet.steps);
        }
    }
}

#[test]
fn an_edit_lists_only_its_own_item_and_undo_allocates_nothing() {
    let mut builder = open(&"1 4 HERE a.dat\n0 STEP\n".repeat(100));
    let all = builder.take_changed().unwrap();
    builder.set_color(all[1], 1).unwrap();
    builder.set_step(all[1], 50).unwrap();
    builder.remove(all[7]).unwrap();
    assert_eq!(builder.take_changed().unwrap(), [all[1], all[7]]);
    builder.remove_step(3).unwrap();
    builder.group(&all[10..20], "a.ldr").unwrap();
    let there_and_back = || {
        while builder.undo() {}
        while builder.redo() {}
    };
    assert_eq!(allocations_in(there_and_back), 0);
}

#[test]
fn undo_ends_an_open_group_and_clearing_keeps_the_revision() {
    let mut builder = open("0 A\n");
    let add = |builder: &mut Builder| builder.add(BRICK, 4, Pose::IDENTITY, 0).unwrap();
    builder.end_undo_group();
    add(&mut builder);
    builder.begin_undo_group();
    add(&mut builder);
    add(&mut builder);
    assert!(builder.undo() && builder.item_count() == 1);
    add(&mut builder);
    add(&mut builder);
    assert!(builder.undo() && builder.item_count() == 2);
    let revision = builder.revision();
    builder.clear_history();
    assert!(!builder.undo() && !builder.redo() && builder.revision() == revision);
    builder.open_bytes("a.ldr", b"").unwrap();
    assert!(builder.revision() > revision);
}
