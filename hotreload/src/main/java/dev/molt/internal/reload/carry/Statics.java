package dev.molt.internal.reload.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.Successors;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.graph.Adapter;
import dev.molt.internal.graph.FieldsAdapter;
import dev.molt.internal.graph.ObjectKind;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.load.ScriptLoader;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Static fields: those of replaced classes move, and those of surviving classes are mended. */
public final class Statics {
    /** The dummy object that is passed as the holder of a static field. */
    public static final Object HOLDER = new Object();

    private final Carry carry;
    private final ClassMapping mapping;

    /** The static initializers that threw while the new statics were still empty. {@link #retryPostponed} runs them again. */
    private final List<MethodHandle> postponed = new ArrayList<>();

    /** The old values that new interfaces' fields have taken. */
    private final List<Object> inherited = new ArrayList<>();

    private final List<Runnable> writes = new ArrayList<>();
    private boolean hasFreshFields;

    Statics(Carry carry) {
        this.carry = carry;
        mapping = carry.mapping;
    }

    /** Runs the new static initializers, for the classes that were in use or have parked values waiting. */
    public void initialize() {
        Map<Class<?>, Class<?>> predecessors = new LinkedHashMap<>();
        for (Class<?> old : mapping.classesInUse()) {
            Class<?> successor = mapping.successor(old);
            if (successor != null) {
                predecessors.put(successor, old);
            }
        }
        List<Class<?>> wanted = new ArrayList<>(predecessors.keySet());
        carry.parking.classNames().stream()
                .map(mapping.after()::load)
                .filter(type -> type != null && mapping.arriving().contains(ScriptLoader.of(type)))
                .forEach(wanted::add);
        ScriptLoader.Inheritance inheritance = new ScriptLoader.Inheritance() {
            @Override
            public void postpone(MethodHandle initializer) {
                postponed.add(initializer);
            }

            @Override
            public Optional<Object> carriedValue(Class<?> type, String name) {
                return carried(predecessors.get(type), type, name);
            }

            @Override
            public @Nullable Object choose(Class<?> type, String name, @Nullable Object fresh) {
                return inherit(predecessors.get(type), type, name, fresh);
            }
        };
        mapping.arriving().forEach(loader -> loader.setInheritance(inheritance));
        try {
            for (Class<?> type : wanted) {
                carry.progress();
                Class.forName(type.getName(), true, type.getClassLoader());
            }
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        } finally {
            mapping.arriving().forEach(loader -> loader.setInheritance(null));
        }
    }

    /** Runs the postponed initializers on the carried statics, only to see whether they still throw. Their values are dropped. */
    public void retryPostponed() {
        for (MethodHandle initializer : postponed) {
            carry.progress();
            keeping(() -> {
                try {
                    initializer.invoke();
                } catch (Throwable thrown) {
                    throw Reflect.rethrow(thrown);
                }
            });
        }
    }

    /** Visits what the static fields hold: those of the replaced classes, and those of the scripts that stay, and the libraries'. */
    public void visit() {
        inherited.forEach(carry::visit);
        FieldPlan plan =
                FieldPlan.ofStatics(movableFields(mapping.retiring()), movableFields(mapping.arriving()), mapping);
        hasFreshFields = plan.runsScriptsForNewFields();
        FieldTransfer transfer = new FieldTransfer(plan, carry);
        transfer.begin(HOLDER, HOLDER);
        visit(transfer.adapter(), () -> transfer.write(HOLDER, HOLDER, true));
        for (Class<?> old : mapping.classesInUse()) {
            for (Object constant : old.isEnum() ? old.getEnumConstants() : new Object[0]) {
                if (ObjectMigration.constantFor((Enum<?>) constant, mapping) != null) {
                    carry.visit(constant);
                }
            }
        }
        List<OpenField> fields =
                new ArrayList<>(mapping.classesInUse().isEmpty() ? List.of() : LibraryStatics.of(mapping));
        fields.addAll(mapping.loadersToScan().stream()
                .flatMap(loader -> loader.initializedClasses().stream())
                .flatMap(type -> OpenField.staticsOf(type).stream())
                .filter(field -> !field.field().isSynthetic()
                        && mapping.reachability().mayLead(field.field().getGenericType()))
                .toList());
        carry.learnedMembers.noteStatics(fields);
        Adapter staying = new FieldsAdapter(fields);
        visit(staying, () -> new InPlaceMigration(staying, null, carry).write(HOLDER, HOLDER));
        // A thread-local's value is in its thread. Other threads may still be running old code, and keep theirs.
        Optional.ofNullable(OpenField.of(Thread.class, "threadLocals").get(Thread.currentThread()))
                .ifPresent(carry::visit);
        Optional.ofNullable(
                        OpenField.of(Thread.class, "inheritableThreadLocals").get(Thread.currentThread()))
                .ifPresent(carry::visit);
    }

    boolean hasFreshFields() {
        return hasFreshFields;
    }

    void write() {
        writes.forEach(Runnable::run);
    }

    private void visit(Adapter fields, Runnable write) {
        for (int i = 0; i < fields.size(HOLDER); i++) {
            Optional.ofNullable(fields.get(HOLDER, i)).ifPresent(carry::visit);
        }
        writes.add(write);
    }

    /** Runs code, then puts the new classes' static fields back as they were. */
    public void keeping(Runnable code) {
        Map<Field, @Nullable Object> values = new LinkedHashMap<>();
        movableFields(mapping.arriving()).stream()
                .filter(field -> !Modifier.isFinal(field.getModifiers()))
                .forEach(field -> values.put(field, Reflect.get(field, null)));
        code.run();
        values.forEach((field, value) -> Reflect.set(field, HOLDER, value));
    }

    private static List<Field> movableFields(Set<ScriptLoader> loaders) {
        return loaders.stream()
                .flatMap(loader -> loader.initializedClasses().stream())
                .filter(type -> !type.isInterface())
                .flatMap(Statics::ownFields)
                .toList();
    }

    private static Stream<Field> ownFields(Class<?> type) {
        return Layout.of(type).staticFields().stream().filter(field -> field.getDeclaringClass() == type);
    }

    /**
     * The value to take in place of running an initializer that may register something outside the swapped files, which would then be
     * there twice. It is not filled or mended yet.
     */
    private Optional<Object> carried(@Nullable Class<?> predecessor, Class<?> type, String name) {
        Field to = requireNonNull(Layout.of(type).declaredField(name));
        Field from = predecessor == null ? null : predecessorOf(to, predecessor);
        if (!isCarried(from, to) || !mapping.mayActOutside(type, MethodSummary.initializerOf(name))) {
            return Optional.empty();
        }
        Object old = Reflect.get(requireNonNull(from), null);
        return Optional.ofNullable(old == null || !mapping.replaces(old.getClass()) ? old : carry.reserve(old));
    }

    /** The old class's static field that this one takes over from. */
    private static @Nullable Field predecessorOf(Field field, Class<?> old) {
        List<Field> present = Layout.of(field.getDeclaringClass()).staticFields();
        return Layout.of(old).staticFields().stream()
                .filter(each -> field.equals(Successors.field(each, present)))
                .reduce((above, below) -> below)
                .orElse(null);
    }

    private boolean isCarried(@Nullable Field from, Field to) {
        return from != null
                && Modifier.isStatic(from.getModifiers())
                && !FieldPlan.takesNewValue(from, to, mapping)
                && mapping.isSameType(from.getGenericType(), to.getGenericType());
    }

    /** An interface's field cannot be set later, so it takes the old object, or its fresh object takes the old one's state. */
    private @Nullable Object inherit(
            @Nullable Class<?> predecessor, Class<?> type, String name, @Nullable Object fresh) {
        Field from = predecessor == null
                ? null
                : predecessorOf(requireNonNull(Layout.of(type).declaredField(name)), predecessor);
        Field to = Layout.of(type).namedFields().get(name);
        if (from == null || to == null || !isCarried(from, to)) {
            return fresh;
        }
        Object old = Reflect.get(from, null);
        if (old == null || fresh == null || old instanceof Enum<?>) {
            return fresh;
        }
        if (carry.mapping.replaces(old.getClass())) {
            if (mapping.successor(old.getClass()) == fresh.getClass()
                    && (!(old instanceof Object[] items) || items.length == Array.getLength(fresh))) {
                carry.give(old, fresh);
                inherited.add(old);
            }
            return fresh;
        }
        // The carry replaces reflection objects and enum containers later, when this final field cannot be set.
        if (mapping.reachability().mayLead(from.getGenericType())
                && ObjectKind.of(old.getClass()) == ObjectKind.REFLECTION) {
            return fresh;
        }
        if ((old instanceof EnumSet<?> || old instanceof EnumMap<?, ?>)
                && mapping.replaces(EnumContainerMigration.enumOf(old))) {
            if (old.getClass() == fresh.getClass()) {
                carry.give(old, fresh);
                inherited.add(old);
            }
            return fresh;
        }
        inherited.add(old);
        return old;
    }
}
