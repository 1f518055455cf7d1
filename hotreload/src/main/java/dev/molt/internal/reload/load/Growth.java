package dev.molt.internal.reload.load;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.graph.access.AddedField;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.plan.ClassLinks;
import dev.molt.internal.reload.runtime.GrownClasses;
import dev.molt.internal.reload.runtime.VirtualCalls;
import dev.molt.internal.reload.shape.ClassTable;
import dev.molt.internal.reload.shape.FieldHome;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The run-time side of one loader's patches: it finds the added methods and the storage of the added fields. */
public final class Growth implements GrownClasses {
    private final ScriptLoader loader;
    private final VirtualCalls virtualCalls;

    /**
     * The storage of each field that a patch has added. Entries are never removed, because rewinding the game may bring
     * back any earlier version of the code, along with its fields.
     */
    private final Map<Class<?>, Map<FieldHome, AddedField>> addedFields = new ConcurrentHashMap<>();

    Growth(ScriptLoader loader, VirtualCalls virtualCalls) {
        this.loader = loader;
        this.virtualCalls = virtualCalls;
    }

    @Override
    public @Nullable Map<String, Integer> membersOf(Class<?> type) {
        LoadedFile file = loader.fileOf(type);
        ClassLinks source = file == null ? null : file.unit().classes().get(ScriptLoader.internalName(type));
        return source == null ? null : source.members();
    }

    @Override
    public @Nullable Class<?> companionOf(Class<?> type, String member) {
        ClassTable table = tableOf(type);
        String name = table == null ? null : table.companionOf(member, 0);
        return name == null ? null : loader.load(name);
    }

    @Override
    public AddedField addedField(Class<?> type, FieldHome home) {
        // Load the field's type before computeIfAbsent, because loading a class may call this method again.
        Class<?> fieldType = MethodType.fromMethodDescriptorString("()" + home.descriptor(), loader)
                .returnType();
        return addedFields
                .computeIfAbsent(type, unused -> new ConcurrentHashMap<>())
                .computeIfAbsent(
                        home,
                        unused -> new AddedField(
                                type,
                                home.name(),
                                fieldType,
                                home.isStatic(),
                                holder -> firstValue(type, home, holder)));
    }

    /**
     * Returns the initial value of a field that a patch has added, by evaluating its current initializer. The field is
     * found by its storage, {@code home}, which a rename does not change.
     */
    private @Nullable Object firstValue(Class<?> type, FieldHome home, Object holder) {
        LoadedFile file = requireNonNull(loader.fileOf(type));
        Field field = file.fieldAt(type, home);
        SourceField source = field == null ? null : SourceFacts.sourceOf(field);
        // Evaluate nothing for a static field whose class is not initialized yet, unless it is a constant. The class's
        // static initializer will set that field itself.
        return field == null
                        || source == null
                        || home.isStatic() && source.constant() == null && !ScriptLoader.isInitialized(type)
                ? null
                : InitialValue.orZero(field, holder);
    }

    @Override
    public VirtualCalls virtualCalls() {
        return virtualCalls;
    }

    /**
     * Whether any patch has added a field of a reference type to the class. {@code isStatic} chooses between static and
     * instance fields.
     */
    public boolean hasCellsWithObjects(Class<?> type, boolean isStatic) {
        return addedFields.getOrDefault(type, Map.of()).entrySet().stream()
                .anyMatch(each -> each.getKey().isStatic() == isStatic
                        && !each.getValue().type().isPrimitive());
    }

    /** The class's member table, or null if the class has not been patched. */
    @Nullable
    ClassTable tableOf(Class<?> type) {
        LoadedFile file = loader.fileOf(type);
        return file == null ? null : file.tables().get(ScriptLoader.internalName(type));
    }
}
