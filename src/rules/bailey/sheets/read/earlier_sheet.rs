//! Carrying over the transfers and orders of a sheet that was handed in earlier in the same week.

use super::OrderSheetReader;
use crate::rules::bailey::orders::{OrderSheet, Transfer, TransferRecipient, WorkingCopyOfForces};
use crate::rules::bailey::pieces::Force;

impl OrderSheetReader<'_> {
    /// Repeats the earlier sheet's transfers whose givers pass `is_kept`. Forces are matched by name, as ids may differ.
    pub(super) fn keep_transfers(
        &mut self,
        mut earlier: WorkingCopyOfForces,
        handed_in: &OrderSheet,
        is_kept: impl Fn(&Force) -> bool,
    ) {
        for transfer in &handed_in.transfers {
            let now = |id| self.working_copy.named(earlier.force(id).ok()?.name()).map(Force::id);
            let from = now(transfer.from).filter(|_| earlier.force(transfer.from).is_ok_and(&is_kept));
            let to = if let TransferRecipient::Force(id) = transfer.to {
                now(id).map(TransferRecipient::Force)
            } else {
                Some(transfer.to.clone())
            };
            earlier.transfer(transfer).ok();
            if let Some((from, to)) = from.zip(to) {
                self.make_transfer(Transfer { from, to, ..transfer.clone() }).ok();
            }
        }
    }

    /// Keeps the earlier sheet's orders for forces that are still there. New forces go by name, as their ids may differ.
    pub(super) fn keep_orders(&mut self, earlier: &WorkingCopyOfForces, handed_in: &OrderSheet) {
        for (id, orders) in &handed_in.orders {
            let id = earlier
                .force(*id)
                .ok()
                .and_then(|force| self.working_copy.named(force.name()))
                .map(Force::id);
            if let Some(id) = id.filter(|&id| self.working_copy.clone().give(&[(id, orders.clone())]).is_ok())
            {
                self.orders.set(id, orders.clone());
            }
        }
    }
}
