package dev.molt.internal.reload.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.internal.core.script.CallCursor;
import dev.molt.internal.graph.Adapter;
import dev.molt.internal.graph.Walk;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.load.InitialValue;
import dev.molt.internal.reload.load.SourceFacts;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TimerTask;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Carries the live objects of one swap from the old classes to the new. {@link #visit} walks the object graph and
 * decides what each object becomes. {@link #write} then fills the new objects, and updates the references in those
 * that stay. For example, a swapped {@code Enemy} in an {@code ArrayList} gets a new object, while the list stays and
 * has its item exchanged. The journal can take all writes back.
 */
public final class Carry {
    /**
     * The most rounds in which collections are searched for arrays that another thread has just made. There is a limit
     * because that thread may go on changing them for ever.
     */
    private static final int SEARCHES = 5;

    final ClassMapping mapping;
    final Journal journal;
    final Parking.Draft parking;
    final ParkedCallbacks parkedCallbacks;
    final ReloadWarnings warnings;
    final MigrationChooser migrations;
    private final ContainerLocks locks = new ContainerLocks();
    final ContainerRepair containers = new ContainerRepair(this, locks);
    final SharedContainers sharedContainers = new SharedContainers(this, locks);
    final LearnedMembers learnedMembers = new LearnedMembers(this);

    private final CallCursor cursor;
    private final Walk walk = new Walk(this::enter);
    private final Replacements replacements = new Replacements();
    private final Statics statics;

    /** The objects that {@link #write} must process, in the order in which the walk of the object graph found them. */
    private final List<Object> met = new ArrayList<>();

    private final List<Runnable> bulkCopies = new ArrayList<>();
    private final List<Runnable> laterSteps = new ArrayList<>();
    private final List<Runnable> lastSteps = new ArrayList<>();
    private final List<Object> updated = new ArrayList<>();
    private final List<Adapter> updatedAdapters = new ArrayList<>();
    private final Map<Object, List<Field>> awaitingConstructor = new IdentityHashMap<>();
    private final List<Runnable> checks = new ArrayList<>();
    private boolean anyIsGone;
    private Predicate<Field> leftToSetUp = field -> false;

    public Carry(
            ClassMapping mapping,
            Journal journal,
            Parking.Draft parking,
            ParkedCallbacks parkedCallbacks,
            CallCursor cursor) {
        this.mapping = mapping;
        warnings = new ReloadWarnings(mapping.before().platform().isPlain());
        this.journal = journal;
        this.parking = parking;
        this.parkedCallbacks = parkedCallbacks;
        this.cursor = cursor;
        migrations = new MigrationChooser(this, mapping);
        statics = new Statics(this);
    }

    /**
     * Sets the test for the new fields that the swap must not initialize, because the caller will run the set-up
     * statements that assign them.
     */
    public void leaveToSetUp(Predicate<Field> fields) {
        leftToSetUp = fields;
    }

    boolean isLeftToSetUp(Field field) {
        return leftToSetUp.test(field);
    }

    public ReloadWarnings warnings() {
        return warnings;
    }

    public Statics statics() {
        return statics;
    }

    /**
     * Records that the new, still empty object {@code blanks[i]} replaces the component {@code olds[i]}. Call it before
     * the first {@link #visit}.
     */
    public void giveAll(Class<?> type, @Nullable Object[] olds, @Nullable Object[] blanks) {
        replacements.noteMade(type, olds, blanks);
    }

    /**
     * Schedules a plain field copy for all components of that class, which is much faster than visiting each. Returns
     * false if a field needs more than a copy, and the caller must then visit each component.
     */
    public boolean copyAll(Class<?> type, Class<?> successor) {
        FieldPlan plan = migrations.plan(type, successor);
        if (!plan.onlyCopies() || !parking.isEmpty()) {
            return false;
        }
        Replacements.PoolTable row = replacements.row(type);
        bulkCopies.add(() -> {
            for (int i = 0; i < row.olds().length; i++) {
                Object old = row.olds()[i];
                if (old != null && row.replacements()[i] == null) {
                    Object blank = requireNonNull(row.made()[i]);
                    plan.copy(old, blank);
                    for (FieldPlan.Target target : plan.fresh()) {
                        progress();
                        OpenField.of(target.field()).set(blank, InitialValue.orZero(target.field(), blank));
                    }
                }
            }
        });
        return true;
    }

    /**
     * Whether objects of exactly this class stay as they are and cannot refer to a replaced object, even indirectly.
     * The walk of the object graph can then skip them.
     */
    public boolean isLeaf(Class<?> type) {
        return migrations.of(type) == Migration.NONE;
    }

    public void visit(Object root) {
        walk.add(root);
        walk.run();
    }

    /**
     * Completes the walk of the object graph with what the ordinary roots may not reach: parked objects, timers' tasks,
     * items that another thread has moved, and lambdas. It also visits {@code copies}, the collections in which the
     * commit keeps values from before the edit. Call it after all other visits.
     *
     * <p>The game may no longer use a lambda that is found only at this stage. So if one must be disabled, it gets a
     * warning only if it survives a garbage collection.
     */
    public void visitTheRest(List<Object> copies) {
        parkedCallbacks.roots().forEach(this::visit);
        if (mapping.classesInUse().stream().anyMatch(TimerTask.class::isAssignableFrom)) {
            Timers.scheduled().forEach(this::visit);
        }
        sharedContainers.visitItems();
        warnings.doubtFromHereOn();
        copies.forEach(this::visit);
        CallbackMigration.registered(mapping).forEach(this::visit);
        parking.carryObjects(this);
        sharedContainers.visitItems();
    }

    /**
     * Copies the old objects' fields into their replacements, and updates the references in the objects that stay. An
     * initializer that reads game state, such as {@code int hp = Rules.maxHp}, is left for {@link #initializeFields}.
     */
    public void write() {
        learnedMembers.requireKnown(met);
        if (anyIsGone) {
            containers.dropGoneMembers();
        }
        journal.onUndo(this::restoreReferences);
        bulkCopies.forEach(Runnable::run);
        statics.write();
        // Another thread may be using a container, and may have moved its items to a larger array since the walk.
        for (int written = 0, searches = 0; written < met.size(); searches++) {
            for (; written < met.size(); written++) {
                write(met.get(written));
            }
            for (int i = 0; i < written && searches < SEARCHES; i++) {
                visitAgain(met.get(i));
            }
        }
        sharedContainers.updateItems(new Exchange(replacements::otherFor));
        containers.repair(false);
        runAll(laterSteps);
    }

    /**
     * Evaluates the initializers of the new instance fields, and gives parked values back. Call it once the statics are
     * up to date.
     */
    public void initializeFields() {
        runAll(lastSteps);
        runAll(checks);
    }

    /** Fills again each container that no longer finds its keys. Call it once no field will change any more. */
    public void finish() {
        containers.repair(true);
    }

    /**
     * Returns the new components that have fields which can only be set by running the whole constructor, each with
     * those fields.
     */
    public Map<Object, List<Field>> awaitingConstructor() {
        return awaitingConstructor;
    }

    /** What references to the object become: itself, a new object, or null for one that is gone. */
    public @Nullable Object resolve(@Nullable Object value) {
        if (value == null || !migrations.of(value.getClass()).replaces()) {
            return value;
        }
        Object replacement = replacements.get(value);
        if (replacement == null) {
            visit(value);
            replacement = replacements.get(value);
        }
        return replacement == Replacements.GONE ? null : replacement;
    }

    /** The names of the successor's fields that get their values from the old object. */
    public Set<String> carriedFields(Class<?> old, Class<?> successor) {
        return migrations.plan(old, successor).moves().stream()
                .map(move -> move.to().getName())
                .collect(Collectors.toSet());
    }

    /**
     * Queues the object for the swap's walk of the object graph, and returns its replacement, as {@link #resolve} does.
     */
    @Nullable
    Object discover(@Nullable Object value) {
        walk.add(value);
        return resolve(value);
    }

    /** Returns the new instance that was allocated to replace that live component, or null for any other object. */
    @Nullable
    Object madeFor(Object old) {
        return replacements.madeFor(old);
    }

    /**
     * Records that only a constructor can set that field. A component's constructor has no parameters, so it can be run
     * again. For any other object the arguments are unknown, so the save waits.
     */
    void needsConstructor(Object replacement, Field field) {
        if (!(replacement instanceof Component)) {
            throw new SaveWaits(
                    field,
                    "only a constructor gives '" + field.getName() + "' its value, and a live "
                            + replacement.getClass().getSimpleName() + " is past that");
        }
        awaitingConstructor
                .computeIfAbsent(replacement, unused -> new ArrayList<>())
                .add(field);
    }

    /**
     * Handles a field that was added to a record class, and so has no initializer. It schedules a check that makes the
     * save wait, unless the field gets a parked value or an edited file has an {@code afterReload}.
     */
    void requireParkedValue(Object replacement, Field field) {
        checks.add(() -> {
            if (!parking.hasGivenBack(replacement, requireNonNull(SourceFacts.sourceOf(field)))
                    && !mapping.isRemadeByHooks()) {
                throw new SaveWaits(
                        field, "the live records have no value for the new component '" + field.getName() + "'");
            }
        });
    }

    /** Postpones a step, such as a type conversion, until the fields of all new objects have been written. */
    void later(Runnable step) {
        laterSteps.add(step);
    }

    /**
     * Postpones the step until {@link #initializeFields}, when the carried objects and the static fields are up to
     * date.
     */
    void last(Runnable step) {
        lastSteps.add(step);
    }

    /** Records an object whose references were updated, so that {@link #restoreReferences} can undo that. */
    void noteUpdated(Object holder, Adapter adapter) {
        updated.add(holder);
        updatedAdapters.add(adapter);
    }

    /** Resets the time limit, which is meant for one call of script code and not for the whole swap. */
    void progress() {
        cursor.index++;
    }

    private @Nullable Adapter enter(Object object) {
        Migration migration = migrations.of(object.getClass());
        if (migration == Migration.NONE || replacements.get(object) != null) {
            return null;
        }
        progress();
        // The object is marked first, because deciding what it becomes may reach it again, through a lambda that
        // captures it.
        replacements.put(object, object);
        Object replacement = migration.replacementFor(object);
        if (replacement != object) {
            replacements.put(object, replacement == null ? Replacements.GONE : replacement);
        }
        if (replacement == null) {
            anyIsGone = true;
            return null;
        }
        met.add(object);
        return migration.adapter();
    }

    private void write(Object old) {
        progress();
        Migration migration = migrations.of(old.getClass());
        migration.write(old, migration.replaces() ? requireNonNull(replacements.get(old)) : old);
    }

    private void visitAgain(Object object) {
        if (migrations.of(object.getClass()) instanceof InPlaceMigration staying) {
            staying.visitArraysOf(object);
        }
    }

    /** Runs the steps by index, because a step may append another. */
    private void runAll(List<Runnable> steps) {
        for (int i = 0; i < steps.size(); i++) {
            progress();
            steps.get(i).run();
        }
    }

    /**
     * Undoes the reference updates: each object that was not replaced is made to refer to the old objects again. This
     * takes one journal entry, where recording each write could take millions.
     */
    private void restoreReferences() {
        Exchange back = new Exchange(replacements.inverse()::get);
        for (int m = 0; m < updated.size(); m++) {
            back.applyTo(updated.get(m), updatedAdapters.get(m));
        }
        sharedContainers.updateItems(back);
    }
}
