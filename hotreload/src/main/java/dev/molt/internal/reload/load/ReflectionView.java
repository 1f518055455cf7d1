package dev.molt.internal.reload.load;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.chance.HashField;
import dev.molt.internal.graph.access.Cell;
import dev.molt.internal.graph.access.GrowingLoader;
import dev.molt.internal.graph.access.LoadedMembers;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.graph.access.VirtualMembers;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.rewrite.StateRewriter;
import dev.molt.internal.reload.runtime.GrowthRuntime;
import dev.molt.internal.reload.runtime.VirtualCalls;
import dev.molt.internal.reload.shape.Access;
import dev.molt.internal.reload.shape.ClassTable;
import dev.molt.internal.reload.shape.FieldHome;
import dev.molt.internal.reload.shape.Spares;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * Makes reflection show the members that a class's current source declares. It includes those that patches have added,
 * and hides removed ones and those that Molt has generated.
 */
final class ReflectionView implements GrowingLoader.SourceMembers {
    /** A mask for the access flags of a class file. ASM keeps flags of its own in the higher bits. */
    private static final int FLAGS = 0xFFFF;

    private final ScriptLoader loader;
    private final Growth growth;

    ReflectionView(ScriptLoader loader, Growth growth) {
        this.loader = loader;
        this.growth = growth;
    }

    @Override
    public Member[] of(Class<?> type, Member[] loaded, boolean publicOnly) {
        Map<String, Integer> source = growth.membersOf(type);
        if (source == null) {
            return loaded;
        }
        ClassTable table = growth.tableOf(type);
        Stream<? extends Member> members;
        if (loaded instanceof Field[] fields) {
            members = table == null
                    ? Arrays.stream(fields).filter(field -> !isSpare(field))
                    : fieldsOf(type, table, source);
            if (loader.platform().isPlain()) {
                members = members.map(field -> withFinal((Field) field, source));
            }
        } else if (table == null) {
            members = Arrays.stream((Executable[]) loaded)
                    .filter(each -> source.containsKey(key(each)))
                    .map(each -> asDeclared(each, source));
        } else {
            members = executablesOf(type, table, source, loaded instanceof Method[]);
        }
        return members.filter(member -> !publicOnly || Modifier.isPublic(member.getModifiers()))
                .toList()
                .toArray(Arrays.copyOf(loaded, 0));
    }

    @Override
    public List<OpenField> addedFields(Class<?> type) {
        ClassTable table = growth.tableOf(type);
        if (table == null || table.fields().values().stream().noneMatch(FieldHome::isInCells)) {
            return List.of();
        }
        return Arrays.stream(type.getDeclaredFields())
                .filter(field -> table.fields()
                        .getOrDefault(key(field), FieldHome.UNMOVED)
                        .isInCells())
                .map(OpenField::of)
                .toList();
    }

    @Override
    public boolean hasCells(Class<?> type) {
        return growth.hasCellsWithObjects(type, false);
    }

    @Override
    public void noteListing(Class<?> type, boolean ofFields) {
        loader.listings().noteCaller(type, ofFields);
    }

    /**
     * Returns the patched class's fields in source order, followed by those that Molt has generated for the identity
     * hash and for serialization. The generated ones are included because a swap and Java serialization look for them
     * by reflection.
     */
    private Stream<Field> fieldsOf(Class<?> type, ClassTable table, Map<String, Integer> source) {
        Map<String, Field> loaded = byKey(LoadedMembers.fields(type));
        List<Field> fields = new ArrayList<>();
        for (Field model : LoadedMembers.fields(ModelClass.of(type))) {
            FieldHome home = requireNonNull(table.fields().get(key(model)));
            Field real = loaded.get(key(model));
            if (home.isInCells()) {
                fields.add(VirtualMembers.field(
                        model, type, field -> OpenField.inCells(field, growth.addedField(type, home))));
            } else if (real != null
                    && home.name().equals(model.getName())
                    && real.getModifiers() == model.getModifiers()) {
                fields.add(real);
            } else if (real != null && home.name().equals(model.getName()) && !Modifier.isFinal(real.getModifiers())) {
                VirtualMembers.setModifiers(real, model.getModifiers());
                fields.add(real);
            } else {
                fields.add(VirtualMembers.field(model, type, field -> OpenField.renamed(field, home.name())));
            }
        }
        loaded.values().stream()
                .filter(field -> field.isSynthetic() && !source.containsKey(key(field)))
                .filter(field ->
                        field.getName().equals(HashField.NAME) || StateRewriter.SERIAL_FIELDS.contains(field.getName()))
                .forEach(fields::add);
        return fields.stream();
    }

    private Stream<Executable> executablesOf(
            Class<?> type, ClassTable table, Map<String, Integer> source, boolean methods) {
        Function<Class<?>, Executable[]> list = methods ? LoadedMembers::methods : LoadedMembers::constructors;
        List<Executable> members = new ArrayList<>();
        Set<String> missing = new HashSet<>(source.keySet());
        missing.removeIf(key -> key.indexOf('(') < 0
                || key.startsWith("<init>") == methods
                || key.startsWith("<clinit>")
                || ClassFiles.isLambdaBody(key));
        for (Executable real : list.apply(type)) {
            if (missing.contains(key(real)) && table.isInPlace(key(real), requireNonNull(source.get(key(real))))) {
                members.add(asDeclared(real, source));
                missing.remove(key(real));
            }
        }
        if (!missing.isEmpty()) {
            Executable standIn = byKey(LoadedMembers.constructors(type)).get("<init>" + Spares.CONSTRUCTOR);
            for (Executable model : list.apply(ModelClass.of(type))) {
                if (missing.contains(key(model))) {
                    members.add(VirtualMembers.executable(
                            asDeclared(model, source), type, standIn, () -> bodyOf(type, table, model)));
                }
            }
        }
        return members.stream();
    }

    private MethodHandle bodyOf(Class<?> type, ClassTable table, Executable member) {
        if (!(member instanceof Method method)) {
            return GrowthRuntime.constructor(type, MethodType.methodType(void.class, member.getParameterTypes()));
        }
        MethodType signature = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
        if (Access.isStatic(method.getModifiers())) {
            Class<?> companion = loader.load(requireNonNull(table.companionOf(key(method), Modifier.STATIC)));
            return LoadedMembers.exactly(companion, method.getName(), signature, true);
        } else if (Access.isPrivate(method.getModifiers())) {
            return VirtualCalls.exactly(type, method.getName(), signature);
        }
        return growth.virtualCalls()
                .link(type, method.getName(), signature, signature.insertParameterTypes(0, Object.class))
                .dynamicInvoker()
                .asType(signature.insertParameterTypes(0, type));
    }

    private static Executable asDeclared(Executable member, Map<String, Integer> source) {
        int declared = requireNonNull(source.get(key(member))) & FLAGS;
        if (member.getModifiers() != declared) {
            VirtualMembers.setModifiers(member, declared);
        }
        return member;
    }

    /**
     * Makes the {@code Field} object show the {@code final} modifier that {@link StateRewriter#openFinalFields} has
     * removed. Use it only in a plain program, because the engine must be able to set such fields by reflection.
     */
    private static Field withFinal(Field field, Map<String, Integer> source) {
        if (Modifier.isFinal(source.getOrDefault(key(field), 0) & ~field.getModifiers())) {
            VirtualMembers.makeFinal(field);
        }
        return field;
    }

    private static boolean isSpare(Field field) {
        return field.getName().equals(Cell.SPARE_FIELD) || field.getName().equals(Spares.FILLER);
    }

    private static <T extends Member> Map<String, T> byKey(T[] members) {
        return Arrays.stream(members).collect(Collectors.toMap(ReflectionView::key, member -> member));
    }

    private static String key(Member member) {
        if (member instanceof Field field) {
            return field.getName() + field.getType().descriptorString();
        }
        return member instanceof Method method
                ? method.getName() + Type.getMethodDescriptor(method)
                : "<init>" + Type.getConstructorDescriptor((Constructor<?>) member);
    }
}
