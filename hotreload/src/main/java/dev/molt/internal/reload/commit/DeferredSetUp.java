package dev.molt.internal.reload.commit;

import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.script.Failure;
import dev.molt.internal.graph.access.AddedField;
import dev.molt.internal.reload.carry.Statics;
import dev.molt.internal.reload.patch.FieldSetUp;
import dev.molt.internal.reload.patch.Patch;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Postpones the set-up statements that give one patch's new fields their values. They run for an object when the
 * program first uses any of those fields of that object. See {@link CommitTime#ANY_TIME}. Safe on any thread.
 */
final class DeferredSetUp {
    private record Statements(FieldSetUp setUp, Class<?> type, Method method) {}

    private final Log log;
    private final List<Statements> statements = new ArrayList<>();
    private final List<AddedField> fields = new ArrayList<>();
    private final Set<Object> running = Collections.newSetFromMap(new IdentityHashMap<>());

    DeferredSetUp(Log log) {
        this.log = log;
    }

    /**
     * Adds the set-up statements that {@code method} contains. Statements run in the order in which they were added.
     * One instance must get either only statements for static fields, or only those for instance fields.
     */
    synchronized void add(FieldSetUp setUp, Class<?> type, Method method, Patch patch) {
        statements.add(new Statements(setUp, type, method));
        Stream.concat(setUp.fields().stream(), setUp.lateFields().stream())
                .map(patch::cellsOf)
                .forEach(field -> {
                    fields.add(field);
                    field.setUpWith(holder -> runFor(setUp.isStatic() ? Statics.HOLDER : holder));
                });
    }

    private synchronized void runFor(Object holder) {
        if (fields.stream().anyMatch(field -> field.isUsedIn(holder)) || !running.add(holder)) {
            return;
        }
        try {
            statements.stream()
                    .filter(each -> each.setUp.isStatic() || each.type.isInstance(holder))
                    .forEach(each -> run(each, holder));
        } finally {
            running.remove(holder);
        }
    }

    private void run(Statements each, Object holder) {
        try {
            NewFieldSetUp.call(each.method, holder, Map.of());
        } catch (RuntimeException failure) {
            log.error(each.setUp.place() + ": " + each.setUp.cause() + ", and that failed for an older object ("
                    + Failure.of(failure).cause() + "). Start the program again to give it a value.");
        }
    }
}
