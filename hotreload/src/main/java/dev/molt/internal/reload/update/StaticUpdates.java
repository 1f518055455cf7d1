package dev.molt.internal.reload.update;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.StaticBlocks;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.carry.Statics;
import dev.molt.internal.reload.load.InitialValue;
import dev.molt.internal.reload.plan.Graphs;
import dev.molt.internal.reload.plan.ReachedCode;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Evaluates again the parts of static initializers that are new, were edited, or use something edited. No other part
 * runs.
 *
 * <p>Each part's old version gives an {@link OldResult}, if it can. {@link StaticDecision} then tells whether the new
 * version runs, and {@link StaticRun} runs it.
 */
final class StaticUpdates {
    private final List<StaticEdit> edits;
    private final ClassMapping mapping;
    private final UpdateWriter changes;
    private final HandedOutIds ids;
    private final Runnable progress;
    private final Map<StaticEdit, OldResult> oldResults = new IdentityHashMap<>();

    StaticUpdates(
            List<StaticEdit> edits, ClassMapping mapping, UpdateWriter changes, HandedOutIds ids, Runnable progress) {
        this.edits = edits;
        this.mapping = mapping;
        this.changes = changes;
        this.ids = ids;
        this.progress = progress;
    }

    void requireNoDrawing() {
        for (StaticEdit edit : edits) {
            StaticPart old = new StaticPart(edit.pair().old(), edit.oldName());
            StaticPart now = new StaticPart(edit.pair().type(), edit.name());
            if (old.code(mapping.before()).usesLwjgl()
                    || now.code(mapping.after()).usesLwjgl()) {
                throw new SaveWaits(
                        old.place(),
                        now.description() + " must run again, and calls LWJGL, which needs the program's own thread");
            }
        }
    }

    /**
     * Runs the old version of each {@link StaticPart} that the edit affects. Call it before the new code is installed.
     * The results are passed to {@code carried}, so that a swap replaces the old objects in them.
     */
    void runOldCode(Consumer<Object> carried) {
        for (StaticEdit edit : edits) {
            progress.run();
            OldResult old = OldResult.of(edit, mapping.before());
            if (old != null) {
                oldResults.put(edit, old);
                carried.accept(old.values());
                carried.accept(old.effects());
            }
        }
    }

    /**
     * Runs the new version of each {@link StaticPart} that the edit affects, or that initializes a {@code fresh} field:
     * a static field or enum constant that has no value from the old code.
     */
    void apply(Collection<Field> fresh) {
        Map<StaticPart, StaticEdit> edited = new HashMap<>();
        edits.forEach(edit -> edited.put(new StaticPart(edit.pair().type(), edit.name()), edit));
        Map<StaticPart, ReachedCode> parts = new HashMap<>();
        Stream.concat(fresh.stream().map(StaticPart::of), edited.keySet().stream())
                .forEach(part -> parts.computeIfAbsent(part, unused -> part.code(mapping.after())));
        for (StaticPart part : inOrder(parts)) {
            progress.run();
            StaticEdit edit = edited.get(part);
            OldResult old = edit == null ? null : oldResults.get(edit);
            carryOut(StaticDecision.of(part, requireNonNull(parts.get(part)), edit, old, fresh, mapping.after()));
        }
    }

    private void carryOut(StaticDecision decision) {
        List<Field> outputs = decision.outputs();
        switch (decision.action()) {
            case SKIP -> {}
            case READ -> OpenField.of(outputs.get(0)).get(null);
            case ASSIGN -> changes.set(outputs.get(0), Statics.HOLDER, InitialValue.orZero(outputs.get(0), null));
            case MERGE -> new StaticRun(decision, mapping, changes, ids).runAndMerge();
        }
    }

    /**
     * Sorts the parts of static initializers into the order in which they must run. Each comes after the parts that set
     * the fields which it reads. Otherwise they are ordered by class name, and then as in the source.
     */
    private List<StaticPart> inOrder(Map<StaticPart, ReachedCode> parts) {
        List<StaticPart> sorted = parts.keySet().stream()
                .sorted(Comparator.comparing((StaticPart part) -> part.type().getName())
                        .thenComparing(StaticUpdates::positionOf))
                .toList();
        List<StaticPart> constants =
                sorted.stream().filter(StaticPart::isConstant).toList();
        Map<StaticPart, List<StaticPart>> needs = new HashMap<>();
        for (StaticPart part : parts.size() > 1 ? sorted : List.<StaticPart>of()) {
            ReachedCode code = requireNonNull(parts.get(part));
            Stream<StaticPart> listed = part.isConstant()
                    ? Stream.empty()
                    : constants.stream()
                            .filter(other ->
                                    code.calls("values()[" + other.type().descriptorString()));
            needs.put(
                    part,
                    Stream.concat(
                                    listed,
                                    SideEffectWatch.staticsOf(code, mapping.after())
                                            .flatMap(read -> readParts(read, part)))
                            .filter(parts::containsKey)
                            .toList());
        }
        List<StaticPart> order = new ArrayList<>(Graphs.latestFinishedFirst(sorted, needs));
        Collections.reverse(order);
        return order;
    }

    /**
     * Returns the parts of static initializers that must run before {@code reader} can read the field {@code read}. For
     * another class's field, that includes that class's static blocks, because the JVM would have initialized the whole
     * class first.
     */
    private static Stream<StaticPart> readParts(Field read, StaticPart reader) {
        StaticPart own = StaticPart.of(read);
        return own.type() == reader.type() || read.isEnumConstant()
                ? Stream.of(own)
                : Stream.of(own, new StaticPart(own.type(), StaticBlocks.NAME));
    }

    private static int positionOf(StaticPart part) {
        return part.isBlocks()
                ? Integer.MAX_VALUE
                : Layout.of(part.type())
                        .staticFields()
                        .indexOf(Layout.of(part.type()).declaredField(part.name()));
    }
}
