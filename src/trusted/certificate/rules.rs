//! The houses and conditions of a stored certificate.

use std::cell::RefCell;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::value::RawValue;

use super::CertificateError::{self, Rejected, Unreadable};
use super::fields::{Stored, StoredHouse};
use crate::trusted::grid::{Geometry, GeometryError, House, StoredCondition};
use crate::trusted::variant::Houses;

/// The fields `side`, `boxes` and `houses`, exactly as they were written.
type Written = (usize, Option<String>, Option<String>);

thread_local! {
    /// The certificates of a collection repeat their houses, and building those costs more than a proof.
    static LAST: RefCell<Option<(Written, Arc<Geometry>)>> = const { RefCell::new(None) };
}

impl Stored<'_> {
    pub(super) fn geometry(&self) -> Result<Arc<Geometry>, CertificateError> {
        if !self.conditions.is_empty() {
            return self.with_conditions(self.houses()?).map(Arc::new).map_err(rejected);
        }
        let houses = self.houses.map(RawValue::get);
        LAST.with_borrow_mut(|last| {
            if let Some(((side, boxes, known), geometry)) = last
                && (*side, &*boxes, known.as_deref()) == (self.side, &self.boxes, houses)
            {
                return Ok(Arc::clone(geometry));
            }
            let geometry = Arc::new(self.houses()?);
            *last = Some(((self.side, self.boxes.clone(), houses.map(str::to_owned)), Arc::clone(&geometry)));
            Ok(geometry)
        })
    }

    fn houses(&self) -> Result<Geometry, CertificateError> {
        let listed: Vec<StoredHouse> = match (self.houses, &self.boxes) {
            (Some(text), _) => serde_json::from_str(text.get())
                .map_err(|error| Unreadable(format!("not a certificate: in `houses`: {error}")))?,
            (None, Some(_)) => Vec::new(),
            (None, None) => return Err(Unreadable("not a certificate: missing field `houses`".to_owned())),
        };
        let mut houses = Vec::new();
        if let Some(boxes) = &self.boxes {
            let usual = Houses::default().with_boxes(boxes.parse().map_err(rejected)?);
            houses.extend_from_slice(usual.geometry(self.side).map_err(rejected)?.houses());
        }
        for StoredHouse { name, cells } in listed {
            houses.push(House {
                name,
                cells: cells.iter().map(|cell| cell.parse()).try_collect().map_err(rejected)?,
            });
        }
        Geometry::new(self.side, houses).map_err(rejected)
    }

    fn with_conditions(&self, geometry: Geometry) -> Result<Geometry, GeometryError> {
        let geometry = geometry
            .with_conditions(self.conditions.iter().map(StoredCondition::condition).try_collect()?)?;
        let names = geometry.condition_ids().map(|id| geometry.condition_name(id));
        match names.zip(&self.conditions).find(|(name, stored)| stored.name.as_ref() != Some(name)) {
            Some((name, _)) => Err(GeometryError(format!("the condition {name} goes by another name"))),
            None => Ok(geometry),
        }
    }
}

fn rejected(why: impl ToString) -> CertificateError {
    Rejected(why.to_string())
}
