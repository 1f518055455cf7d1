package dev.molt.internal.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.script.CallCursor;
import dev.molt.internal.script.Reflect;
import java.lang.invoke.MethodHandle;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One reload's walk over the live objects. {@link #visit} finds everything that is replaced or holds something that
 * is, and changes nothing. {@link #write} then fills the new objects and mends the surviving ones, and journals each
 * change to a survivor. Neither recurses on data.
 */
public final class Carry {
    final Succession succession;
    final Journal journal;
    final Parking.Draft parking;
    final Notes notes = new Notes();

    private final CallCursor cursor;
    private final Kinds kinds = new Kinds(this);
    private final Register register = new Register();

    /** Parts before wholes, as far as cycles allow. */
    private final List<Node> finished = new ArrayList<>();

    private final Deque<Node> path = new ArrayDeque<>();

    private final List<Object> inherited = new ArrayList<>();
    private @Nullable Map<Object, View.Source> viewSources;
    private final List<Runnable> retries = new ArrayList<>();
    private final List<Runnable> bulkCopies = new ArrayList<>();
    private List<MethodHandle> postponed = List.of();
    private boolean filled;

    public Carry(Succession succession, Journal journal, Parking.Draft parking, CallCursor cursor) {
        this.succession = succession;
        this.journal = journal;
        this.parking = parking;
        this.cursor = cursor;
    }

    public Notes notes() {
        return notes;
    }

    /** Runs the new static initializers, for the classes that were in use or have parked values waiting. */
    public void initializeClasses() {
        postponed = Statics.initialize(this);
    }

    /** After {@link #write}, a static initializer that still throws has no excuse. */
    public void retryStaticInitializers() {
        for (MethodHandle initializer : postponed) {
            progress();
            keepingStatics(() -> {
                try {
                    initializer.invoke();
                } catch (Throwable thrown) {
                    throw Reflect.rethrow(thrown);
                }
            });
        }
    }

    /** Says that {@code old} becomes this object, whose constructor has run. Call it before any visit. */
    public void give(Object old, Object constructed) {
        register.give(old, constructed);
    }

    /** The same for a pool's components, in the pool's places. */
    public void giveAll(Class<?> type, @Nullable Object[] olds, @Nullable Object[] constructed) {
        register.giveAll(type, olds, constructed);
    }

    /** Says whether copying fields is all that the given components of that class need. If so, they need no visit. */
    public boolean copyAll(Class<?> type, Class<?> successor) {
        FieldPlan plan = kinds.plan(type, successor);
        if (!plan.onlyCopies() || !parking.isEmpty()) {
            return false;
        }
        Register.Row row = register.row(type);
        bulkCopies.add(() -> plan.copier().copyAll(row.olds(), row.shells()));
        return true;
    }

    /** The new object for one that has been visited and was given none. */
    public Object replacementOf(Object old) {
        return requireNonNull(requireNonNull(register.nodeOf(old)).replacement);
    }

    /** Runs code, then puts the new classes' static fields back as they were. */
    public void keepingStatics(Runnable code) {
        Statics.keeping(succession, code);
    }

    /** Whether objects of just this class can be skipped. */
    public boolean isLeaf(Class<?> type) {
        return kinds.isLeaf(type);
    }

    public void visitStatics() {
        inherited.forEach(this::visit);
        Statics.roots(this).forEach(this::visit);
    }

    /** Visits the callbacks that only the JDK or a library can reach. Call it last. */
    public void visitCallbacks() {
        notes.doubtFromHereOn();
        Callback.registered(succession).forEach(this::visit);
    }

    public void visit(Object root) {
        enter(root);
        while (!path.isEmpty()) {
            Node node = path.element();
            if (node.next < node.parts.length) {
                int index = node.next++;
                node.parts[index] = enter(node.parts[index]);
            } else {
                node.next = 0;
                finished.add(path.pop());
            }
        }
    }

    /** Plain fields come first, because hash codes and comparators read them. */
    public void write() {
        bulkCopies.forEach(Runnable::run);
        forEachNode(node -> node.fill(this));
        filled = true;
        forEachNode(node -> node.finish(this));
        retries.forEach(Runnable::run);
        forEachNode(node -> node.complete(this));
        forEachNode(node -> node.verify(this));
    }

    /** The names of the fields whose values an object of that class has brought along. */
    public Set<String> carriedFields(Class<?> old, Class<?> successor) {
        return kinds.plan(old, successor).moves().stream()
                .map(move -> move.to().getName())
                .collect(Collectors.toSet());
    }

    /** What a part becomes. */
    @Nullable
    Object resolve(@Nullable Object part) {
        if (part instanceof Derived derived) {
            derived.settle(this);
        }
        return part instanceof Node node ? node.replacement : part;
    }

    /** Whether the part can be resolved yet. An immutable set cannot, until its members are filled. */
    boolean isReady(@Nullable Object part) {
        return !(part instanceof Derived derived) || derived.settle(this);
    }

    /** Runs the step once every other container is filled. */
    void retryLater(Runnable step) {
        retries.add(step);
    }

    boolean isFilled() {
        return filled;
    }

    @Nullable
    Object givenShell(Object old) {
        return register.shellOf(old);
    }

    /** Notes an old value that a new interface's field has taken as it is. */
    void inherit(Object value) {
        inherited.add(value);
    }

    Kinds kinds() {
        return kinds;
    }

    Collection<Node> nodes() {
        return register.otherNodes();
    }

    Map<Object, View.Source> viewSources() {
        if (viewSources == null) {
            viewSources = View.sourcesAmong(nodes());
        }
        return viewSources;
    }

    /** Tells the watchdog that the work is moving on, so that only a single script call can run over. */
    void progress() {
        cursor.index++;
    }

    /** The value's node, which is on the path if it is new; or the value itself, if it is a leaf. */
    private @Nullable Object enter(@Nullable Object value) {
        if (value instanceof Node attached) {
            path.push(attached);
            return attached;
        }
        if (value == null || kinds.isLeaf(value.getClass()) || Callback.isSpared(value, succession)) {
            return value;
        }
        Node node = register.nodeOf(value);
        if (node == null) {
            progress();
            node = kinds.nodeFor(value);
            register.add(value, node);
            path.push(node);
        }
        return node;
    }

    private void forEachNode(Consumer<Node> pass) {
        for (Node node : finished) {
            progress();
            pass.accept(node);
        }
    }
}
