package dev.molt.internal.graph;

import static dev.molt.internal.graph.SnapshotPage.ROWS;
import static java.util.Objects.requireNonNull;

import dev.molt.internal.graph.access.ObjectBatch;
import dev.molt.internal.graph.access.OpenField;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the objects of the latest snapshot. An id stands for a row of a {@link SnapshotPage}, and an object keeps its
 * id for as long as each snapshot has it. So the pages of successive snapshots line up, and can share their columns.
 */
final class ObjectTable {
    static final int ABSENT = -1;

    /** A range of consecutive ids, whose objects have one {@link ClassFormat} and share a {@link SnapshotPage}. */
    private static final class Block {
        final ClassFormat format;
        final int firstId;
        int count;

        /** The block's objects as of their last copy. It is null if an object has been added or removed since. */
        @Nullable
        ObjectBatch batch;

        @Nullable
        SnapshotPage latest;

        Block(ClassFormat format, int firstId) {
            this.format = format;
            this.firstId = firstId;
        }
    }

    final LinkCache links = new LinkCache();

    private final Map<Object, Integer> ids = new IdentityHashMap<>();
    private final BitSet usedIds = new BitSet();
    private final BitSet usedBlocks = new BitSet();
    private final Map<ClassFormat, Deque<Block>> blocksWithRoom = new HashMap<>();

    private List<OpenField> statics = List.of();
    private @Nullable Block[] blocks = new Block[1];
    private @Nullable Object[] objects = new Object[ROWS];

    /** Returns the object's id, or {@link #ABSENT}. */
    int idOf(Object object) {
        return ids.getOrDefault(object, ABSENT);
    }

    /**
     * Whether the object has this id. It is much faster than {@link #idOf}, so use it to check a cached id, which may
     * be outdated or {@link #ABSENT}.
     */
    boolean hasId(Object object, int id) {
        return id != ABSENT && objects[id] == object;
    }

    Object objectOf(int id) {
        return requireNonNull(objects[id]);
    }

    ClassFormat formatOf(int id) {
        return requireNonNull(blocks[id / ROWS]).format;
    }

    /** The object's row in the latest copy of its page, or null if it has been added since that was made. */
    @Nullable
    SnapshotRow rowOf(int id) {
        SnapshotPage page = requireNonNull(blocks[id / ROWS]).latest;
        return page != null && page.objectAt(id % ROWS) == objects[id] ? new SnapshotRow(page, id % ROWS) : null;
    }

    /**
     * Sets the static fields that snapshots copy, and returns the id of {@link Snapshot#STATICS}, the dummy object that
     * holds them. That object gets a new id and {@link ClassFormat} when the list of fields changes, as it does when a
     * class is first used.
     */
    int putStatics(List<OpenField> fields) {
        int id = idOf(Snapshot.STATICS);
        if (id != ABSENT && fields.equals(statics)) {
            return id;
        } else if (id != ABSENT) {
            BitSet others = (BitSet) usedIds.clone();
            others.clear(id);
            retain(others);
        }
        statics = List.copyOf(fields);
        id = add(Snapshot.STATICS, new ClassFormat(Object.class, fields));
        // Reading a static that a patch has added may run its initializer, so that must precede all other copying.
        copy(requireNonNull(blocks[id / ROWS]), null);
        return id;
    }

    /** Gives an id to an object that has none. */
    int add(Object object, ClassFormat format) {
        Deque<Block> withRoom = blocksWithRoom.computeIfAbsent(format, unused -> new ArrayDeque<>());
        if (withRoom.isEmpty()) {
            withRoom.add(newBlock(format));
        }
        Block block = withRoom.element();
        int id = usedIds.nextClearBit(block.firstId);
        if (++block.count == ROWS) {
            withRoom.remove();
        }
        block.batch = null;
        usedIds.set(id);
        objects[id] = object;
        ids.put(object, id);
        return id;
    }

    /** Removes every object whose id is not in {@code kept}, and frees its id. */
    void retain(BitSet kept) {
        BitSet gone = (BitSet) usedIds.clone();
        gone.andNot(kept);
        if (gone.isEmpty()) {
            return;
        }
        usedIds.and(kept);
        gone.stream().forEach(id -> {
            ids.remove(objectOf(id));
            objects[id] = null;
            links.remove(id);
            Block block = requireNonNull(blocks[id / ROWS]);
            block.count--;
            block.batch = null;
        });
        blocksWithRoom.clear();
        for (int index = usedBlocks.nextSetBit(0); index >= 0; index = usedBlocks.nextSetBit(index + 1)) {
            Block block = requireNonNull(blocks[index]);
            if (block.count == 0) {
                blocks[index] = null;
                usedBlocks.clear(index);
            } else if (block.count < ROWS) {
                blocksWithRoom
                        .computeIfAbsent(block.format, unused -> new ArrayDeque<>())
                        .add(block);
            }
        }
    }

    /** Copies the state of all objects. */
    void copyAll() {
        usedBlocks.stream().forEach(index -> copy(requireNonNull(blocks[index]), null));
    }

    /**
     * Returns the pages for a new snapshot: the latest page of each {@link Block} of ids, or null for an unused block.
     * A block that has gained or lost objects since its last copy is copied again first.
     */
    @Nullable
    SnapshotPage[] completePages() {
        @Nullable SnapshotPage[] pages = new SnapshotPage[usedBlocks.length()];
        Map<ClassFormat, SnapshotPage> neighbours = new HashMap<>();
        usedBlocks.stream().forEach(index -> {
            Block block = requireNonNull(blocks[index]);
            if (block.batch == null) {
                neighbours.put(block.format, copy(block, neighbours.get(block.format)));
            }
            pages[index] = block.latest;
        });
        return pages;
    }

    /**
     * Copies the state of the block's objects into a page, and returns that. The page shares equal columns with the
     * block's previous page or, if there is none, with {@code neighbour}, another page of the same format. That pays
     * because many fields, such as an actor's world, are the same in all objects.
     */
    private SnapshotPage copy(Block block, @Nullable SnapshotPage neighbour) {
        if (block.batch == null) {
            int last = usedIds.previousSetBit(block.firstId + ROWS - 1);
            block.batch = new ObjectBatch(block.format.type, objects, block.firstId, last + 1);
        }
        SnapshotPage earlier = block.latest;
        SnapshotPage page = SnapshotPage.copy(block.format, block.batch, earlier == null ? neighbour : earlier);
        if (earlier != null && page != earlier) {
            page.forEachRelinkedRow(earlier, row -> links.invalidate(block.firstId + row));
        }
        block.latest = page;
        return page;
    }

    private Block newBlock(ClassFormat format) {
        int index = usedBlocks.nextClearBit(0);
        if (index == blocks.length) {
            blocks = Arrays.copyOf(blocks, 2 * index);
            objects = Arrays.copyOf(objects, blocks.length * ROWS);
        }
        usedBlocks.set(index);
        Block block = new Block(format, index * ROWS);
        blocks[index] = block;
        return block;
    }
}
