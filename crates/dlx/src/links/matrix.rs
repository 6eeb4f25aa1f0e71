//! The dancing links themselves, after Knuth, *The Art of Computer Programming*, 7.2.2.1.
//!
//! Links are array indices. The first nodes are the items' headers; then come the options, one
//! after another:
//!
//! ```text
//! | A | B | C | A | B | B | C |      up and down join the nodes of one item in a ring
//!   headers    option  option        right joins the nodes of one option in a ring
//! ```
//!
//! A removed node keeps its own links, so it can put itself back. That works only if the removals
//! from each ring are undone in the reverse order.

use std::sync::Arc;

use crate::branchless_list::BranchlessList;
use crate::{Colour, ItemId, OptionId, Problem};

/// An index into the nodes. An item is known by its header node.
pub(super) type Link = u32;

/// In place of a node's item: the item has been given this node's colour, so the node no longer
/// constrains anything.
const SETTLED: Link = Link::MAX;

/// Added to the length of an item that must not be reported as scarce, and again to one that is
/// out of the problem. So one comparison on the hottest path finds the items that matter.
const UNWATCHED: u32 = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Node {
    item: Link,
    up: Link,
    down: Link,
    right: Link,
}

/// What a search never changes.
#[derive(Debug, Default, PartialEq, Eq)]
struct Origins {
    /// The first node of each option.
    starts: Vec<Link>,
    /// The option of each node.
    options: Vec<u32>,
    /// The colour of each node, if the problem has colours.
    colours: Vec<Option<Colour>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Matrix {
    nodes: Vec<Node>,
    /// How many live options hold each item, plus any [`UNWATCHED`].
    lens: Vec<u32>,
    origins: Arc<Origins>,
    /// Each watched item, as often as it was left with one option or none.
    pub scarce: BranchlessList,
}

impl Matrix {
    pub fn new(problem: &Problem, is_watched: impl Fn(ItemId) -> bool) -> Self {
        let header = |item| Node { item, up: item, down: item, right: item };
        let mut nodes = Vec::with_capacity(problem.item_count() + problem.entry_count());
        nodes.extend((0..problem.item_count() as Link).map(header));
        let mut lens: Vec<_> =
            problem.item_ids().map(|item| if is_watched(item) { 0 } else { UNWATCHED }).collect();
        let mut origins = Origins { options: vec![0; nodes.len()], ..Origins::default() };
        for option in problem.option_ids() {
            let first = nodes.len() as Link;
            for (item, colour) in problem.entries(option) {
                let (item, node) = (item.index(), nodes.len() as Link);
                let up = std::mem::replace(&mut nodes[item].up, node);
                nodes[up as usize].down = node;
                nodes.push(Node { up, right: node + 1, ..header(item as Link) });
                lens[item] += 1;
                origins.options.push(option.index() as u32);
                if problem.has_colours() {
                    origins.colours.resize(node as usize, None);
                    origins.colours.push(colour);
                }
            }
            nodes.last_mut().expect("an option is never empty").right = first;
            origins.starts.push(first);
        }
        // An item is reported when it has one option and again when it has none.
        let mut scarce = BranchlessList::new(2 * lens.len());
        for (item, &len) in (0..).zip(&lens) {
            scarce.push_if(len <= 1, item);
        }
        Self { nodes, lens, origins: Arc::new(origins), scarce }
    }

    pub fn first_node(&self, option: OptionId) -> Link {
        self.origins.starts[option.index()]
    }

    pub fn option_of(&self, node: Link) -> OptionId {
        OptionId::new(self.origins.options[node as usize] as usize)
    }

    /// The node's item, unless that has the node's colour already.
    pub fn item_of(&self, node: Link) -> Option<Link> {
        Some(self.nodes[node as usize].item).filter(|&item| item != SETTLED)
    }

    pub fn colour_of(&self, node: Link) -> Option<Colour> {
        self.origins.colours.get(node as usize).copied().flatten()
    }

    /// The next live node of the same item; after the last comes the item's header.
    pub fn below(&self, node: Link) -> Link {
        self.nodes[node as usize].down
    }

    fn above(&self, node: Link) -> Link {
        self.nodes[node as usize].up
    }

    /// The next node of the same option; after the last comes the first.
    pub fn beside(&self, node: Link) -> Link {
        self.nodes[node as usize].right
    }

    /// How many live options hold the item.
    pub fn len(&self, item: Link) -> u32 {
        self.lens[item as usize] % UNWATCHED
    }

    /// Whether the item is watched and has at most `options` options.
    pub fn is_down_to(&self, item: Link, options: u32) -> bool {
        self.lens[item as usize] <= options
    }

    pub fn unwatch(&mut self, item: Link) {
        self.lens[item as usize] += UNWATCHED;
    }

    pub fn rewatch(&mut self, item: Link) {
        self.lens[item as usize] -= UNWATCHED;
    }

    /// Hides every option that holds `item` from its other items. Returns the updates made.
    #[inline(always)]
    pub fn cover(&mut self, item: Link) -> u64 {
        let (mut node, mut updates) = (self.below(item), 1);
        while node != item {
            updates += self.hide(node);
            node = self.below(node);
        }
        updates
    }

    /// Undoes [`Self::cover`].
    #[inline(always)]
    pub fn uncover(&mut self, item: Link) {
        let mut node = self.above(item);
        while node != item {
            self.unhide(node);
            node = self.above(node);
        }
    }

    /// Gives `item` a colour, and hides the options that disagree. Returns the updates made.
    pub fn purify(&mut self, item: Link, colour: Colour) -> u64 {
        let (mut node, mut updates) = (self.below(item), 0);
        while node != item {
            if self.colour_of(node) == Some(colour) {
                self.nodes[node as usize].item = SETTLED;
            } else {
                updates += self.hide(node);
            }
            node = self.below(node);
        }
        updates
    }

    /// Undoes [`Self::purify`].
    pub fn unpurify(&mut self, item: Link) {
        let mut node = self.above(item);
        while node != item {
            if std::mem::replace(&mut self.nodes[node as usize].item, item) != SETTLED {
                self.unhide(node);
            }
            node = self.above(node);
        }
    }

    /// Takes the option of `node` away from all its items. Returns the updates made.
    pub fn remove(&mut self, node: Link) -> u64 {
        let Self { nodes, lens, scarce, .. } = self;
        let own = nodes[node as usize];
        unlink(nodes, lens, scarce, own) + self.hide(node)
    }

    /// Undoes [`Self::remove`].
    pub fn restore(&mut self, node: Link) {
        self.unhide(node);
        let own = self.nodes[node as usize];
        relink(&mut self.nodes, &mut self.lens, node, own);
    }

    /// Takes the option of `node` away from its other items. Returns the updates made.
    #[inline(always)]
    fn hide(&mut self, node: Link) -> u64 {
        let (nodes, lens) = (self.nodes.as_mut_slice(), self.lens.as_mut_slice());
        let (mut sibling, mut updates) = (nodes[node as usize].right, 0);
        while sibling != node {
            let links = nodes[sibling as usize];
            updates += unlink(nodes, lens, &mut self.scarce, links);
            sibling = links.right;
        }
        updates
    }

    /// Undoes [`Self::hide`]. An option's nodes are in different rings, so their order is free.
    #[inline(always)]
    fn unhide(&mut self, node: Link) {
        let (nodes, lens) = (self.nodes.as_mut_slice(), self.lens.as_mut_slice());
        let mut sibling = nodes[node as usize].right;
        while sibling != node {
            let links = nodes[sibling as usize];
            relink(nodes, lens, sibling, links);
            sibling = links.right;
        }
    }
}

/// Takes a node out of its item's ring. A settled node has no length to change, and stays.
#[inline(always)]
fn unlink(nodes: &mut [Node], lens: &mut [u32], scarce: &mut BranchlessList, node: Node) -> u64 {
    let Some(len) = lens.get_mut(node.item as usize) else { return 0 };
    nodes[node.up as usize].down = node.down;
    nodes[node.down as usize].up = node.up;
    *len -= 1;
    scarce.push_if(*len <= 1, node.item);
    1
}

#[inline(always)]
fn relink(nodes: &mut [Node], lens: &mut [u32], at: Link, node: Node) {
    let Some(len) = lens.get_mut(node.item as usize) else { return };
    nodes[node.up as usize].down = at;
    nodes[node.down as usize].up = at;
    *len += 1;
}
