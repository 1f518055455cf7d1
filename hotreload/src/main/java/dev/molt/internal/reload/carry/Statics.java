package dev.molt.internal.reload.carry;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.graph.Adapter;
import dev.molt.internal.graph.FieldsAdapter;
import dev.molt.internal.graph.ThreadLocals;
import dev.molt.internal.graph.access.LoadedClasses;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Carries static fields: the values of replaced classes move to the new ones, and references in the other classes are
 * updated.
 */
public final class Statics {
    /** The dummy object that is passed as the holder of a static field. */
    public static final Object HOLDER = new Object();

    private final Carry carry;
    private final ClassMapping mapping;

    /** The new classes whose static initializers were skipped. */
    private final Set<Class<?>> blank = new LinkedHashSet<>();

    private final Set<Field> fresh = new LinkedHashSet<>();
    private final List<Runnable> writes = new ArrayList<>();

    Statics(Carry carry) {
        this.carry = carry;
        mapping = carry.mapping;
    }

    /**
     * Makes the JVM mark a swap's new classes as initialized, without running their static initializers. That applies
     * to each class whose old version was initialized, and to each that has parked values of static fields.
     */
    public void initialize() {
        List<Class<?>> wanted = new ArrayList<>();
        mapping.classesInUse().stream()
                .map(mapping::successor)
                .filter(Objects::nonNull)
                .forEach(wanted::add);
        carry.parking.classNames().stream()
                .map(mapping.after()::load)
                .filter(type -> type != null && mapping.arriving().contains(ScriptLoader.of(type)))
                .forEach(wanted::add);
        mapping.arriving()
                .forEach(loader -> loader.initializations().replaceWith(type -> {
                    blank.add(type);
                    BlankClass.initialize(type);
                }));
        try {
            wanted.forEach(LoadedClasses::initialize);
        } finally {
            mapping.arriving().forEach(loader -> loader.initializations().replaceWith(null));
        }
    }

    /**
     * Has the swap's walk visit the objects in static fields. That covers the fields of the replaced classes, of the
     * scripts that are not replaced, and of the libraries.
     */
    public void visit() {
        List<Field> news = fieldsOf(mapping.arriving());
        news.stream()
                .filter(field -> field.isEnumConstant() || field.getName().equals("serialPersistentFields"))
                .forEach(this::noteFresh);
        FieldTransfer transfer =
                new FieldTransfer(FieldPlan.ofStatics(fieldsOf(mapping.retiring()), news, mapping), carry);
        transfer.begin(HOLDER, HOLDER);
        visit(transfer.adapter(), () -> transfer.write(HOLDER, HOLDER));
        for (Class<?> old : mapping.classesInUse()) {
            for (Object constant : old.isEnum() ? old.getEnumConstants() : new Object[0]) {
                if (ObjectMigration.constantFor((Enum<?>) constant, mapping) instanceof Enum<?> successor) {
                    fresh.remove(Layout.of(successor.getDeclaringClass()).declaredField(successor.name()));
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
        fields.forEach(this::requireReplaceable);
        ThreadLocals.tables().forEach(carry::visit);
    }

    /** The static fields and enum constants that have no old value, and so need their initializers to be run. */
    public Set<Field> fresh() {
        return fresh;
    }

    void noteFresh(Field field) {
        if (blank.contains(field.getDeclaringClass()) && !SourceFacts.isConstant(field)) {
            fresh.add(field);
        }
    }

    void write() {
        writes.forEach(Runnable::run);
    }

    /**
     * Throws {@link SaveWaits} if the static field is final and holds an object that the swap replaces. The JIT may
     * have inlined the field's value, so code would go on seeing the old object.
     */
    private void requireReplaceable(OpenField open) {
        Field field = open.field();
        Object held = Modifier.isFinal(field.getModifiers()) ? open.get(HOLDER) : null;
        if (held == null || carry.resolve(held) == held) {
            return;
        } else if (ScriptLoader.of(field.getDeclaringClass()) != null) {
            throw new SaveWaits(
                    field, "the interface's field '" + field.getName() + "' would keep an object of the old code");
        }
        Class<?> type = held instanceof Class<?> named ? named : held.getClass();
        throw SaveWaits.untilMoltRestarts(
                mapping.replaces(type) ? SourceFacts.placeOf(type, "") : mapping.place(),
                "the library's " + field.getDeclaringClass().getName() + "." + field.getName()
                        + " is final, and keeps an object of the old code");
    }

    private void visit(Adapter fields, Runnable write) {
        for (int i = 0; i < fields.size(HOLDER); i++) {
            Optional.ofNullable(fields.get(HOLDER, i)).ifPresent(carry::visit);
        }
        writes.add(write);
    }

    private static List<Field> fieldsOf(Set<ScriptLoader> loaders) {
        return loaders.stream()
                .flatMap(loader -> loader.initializedClasses().stream())
                .flatMap(type ->
                        Layout.of(type).staticFields().stream().filter(field -> field.getDeclaringClass() == type))
                .toList();
    }
}
