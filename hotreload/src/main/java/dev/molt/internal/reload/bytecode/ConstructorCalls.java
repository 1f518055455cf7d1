package dev.molt.internal.reload.bytecode;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Finds out which argument a live object's constructor was given, when none of the object's fields has kept it. It
 * looks at the constructor's callers, and succeeds in two cases. Either every call passes the same constant, as in
 * {@code new Bag(8)}. Or the caller has stored the object in a field, as in {@code hud = new Hud(board)}, so that the
 * caller's {@code board} can be read now. That caller is the object's <em>owner</em>.
 */
public final class ConstructorCalls {
    /**
     * One way to find the value that was passed to a live object's constructor.
     *
     * @param keptIn the field in which the constructor's caller has stored the object, such as {@code hud} in
     *     {@code hud = new Hud(board)}, if {@code source} applies only to that object; null if it applies to every
     *     instance
     */
    public record Way(@Nullable FieldName keptIn, ArgumentSource source) {}

    /** A constructor parameter that a new field's set-up code needs, with the ways to find its value. */
    public record Argument(int position, String name, List<Way> ways) {}

    private final ValueTracer.Classes oldClasses;
    private final ValueTracer.Classes classes;
    private final ValueTracer before;
    private final ValueTracer after;

    public ConstructorCalls(ValueTracer.Classes oldClasses, ValueTracer.Classes classes) {
        this.oldClasses = oldClasses;
        this.classes = classes;
        before = new ValueTracer(oldClasses);
        after = new ValueTracer(classes);
    }

    /**
     * Returns the ways to find the constructor's argument at that position. They may cover only some instances, and the
     * list may be empty. If {@code mayBeMutable} is false, it leaves out an argument whose content the game could have
     * changed since the call, such as a list.
     */
    public List<Way> waysTo(String className, String descriptor, int position, boolean mayBeMutable) {
        Type type = Type.getArgumentTypes(descriptor)[position];
        List<Origin> all = callsOf(className, after, classes);
        List<Origin> calls = all.stream()
                .filter(call -> ((MethodInsnNode) call.instruction()).desc.equals(descriptor))
                .toList();
        if (mayBeMutable
                && type.getSort() == Type.OBJECT
                && isApplication(type.getInternalName())
                && calls.stream()
                        .flatMap(call -> after.operand(call, position + 1).stream())
                        .noneMatch(value -> value.opcode() == Opcodes.ACONST_NULL)) {
            return List.of(new Way(null, new ArgumentSource.Application(type.getInternalName())));
        }
        List<Way> ways = new ArrayList<>();
        for (Origin call : calls) {
            ArgumentSource source = sourceOf(call, position, type);
            if (source != null && (mayBeMutable || isFixed(source, type))) {
                ways.add(new Way(keeperOf(call), source));
            }
        }
        Set<ArgumentSource> sources = ways.stream().map(Way::source).collect(Collectors.toSet());
        // If every call passes the same constant, it applies to all instances. That is not safe if the edit has removed
        // a call, or if a reference such as Bag::new exists, as either may have passed another value.
        if (ways.size() == calls.size()
                && sources.size() == 1
                && sources.stream()
                        .allMatch(each ->
                                each instanceof ArgumentSource.Constant || each instanceof ArgumentSource.StaticFinal)
                && callsOf(className, before, oldClasses).size() <= all.size()
                && !isReferredTo(className, descriptor)) {
            return List.of(new Way(null, ways.get(0).source));
        }
        return ways.stream().filter(way -> way.keptIn != null).toList();
    }

    /** Whether the type is a primitive or a string, and so has no content that could change. */
    static boolean isValue(Type type) {
        return type.getSort() < Type.ARRAY || type.equals(Type.getType(String.class));
    }

    /**
     * Whether the argument's content cannot have changed since the call. That holds for a primitive, a string or a
     * script's enum. It is also assumed for a library's {@code static final} object, such as a colour.
     */
    private boolean isFixed(ArgumentSource source, Type type) {
        ClassNode script = classes.named(type.getInternalName());
        return isValue(type)
                || script != null && (script.access & Opcodes.ACC_ENUM) != 0
                || source instanceof ArgumentSource.StaticFinal constant
                        && classes.named(constant.field().owner()) == null;
    }

    private boolean isApplication(String className) {
        ClassNode type = classes.named(className);
        return type != null
                && (type.superName.matches("com/badlogic/gdx/(Game|ApplicationAdapter)")
                        || type.interfaces.contains("com/badlogic/gdx/ApplicationListener"));
    }

    private static List<Origin> callsOf(String className, ValueTracer tracer, ValueTracer.Classes classes) {
        return Stream.ofNullable(classes.named(className))
                .flatMap(tracer::methodsOf)
                .filter(method -> method.method().name.equals("<init>"))
                .flatMap(constructor -> tracer.callsOf(constructor).stream())
                .toList();
    }

    private boolean isReferredTo(String className, String descriptor) {
        return classes.using("<init>" + descriptor).stream()
                .flatMap(type -> type.methods.stream())
                .flatMap(method -> Stream.of(method.instructions.toArray()))
                .map(ClassFiles::lambdaTarget)
                .anyMatch(target -> target != null
                        && target.getOwner().equals(className)
                        && target.getName().equals("<init>"));
    }

    private @Nullable ArgumentSource sourceOf(Origin call, int position, Type type) {
        Flow flow = call.in().flow();
        AbstractInsnNode argument = flow.argumentsOf(call.instruction()).get(position + 1);
        Object constant =
                argument == null ? null : call.in().at(flow.indexOf(argument)).constant();
        if (constant != null) {
            return new ArgumentSource.Constant(constant instanceof Integer number ? narrow(number, type) : constant);
        } else if (argument instanceof FieldInsnNode read && read.getOpcode() == Opcodes.GETSTATIC) {
            // Assume that the static field is final. It may belong to a library, whose bytecode is not read here, so
            // LiveArguments checks that later on the loaded class.
            return new ArgumentSource.StaticFinal(
                    Objects.requireNonNullElse(after.fieldOf(read), new FieldName(read.owner, read.name)));
        } else if (!flow.holdsThis(0)) {
            return null;
        } else if (Flow.isThis(argument)) {
            return new ArgumentSource.Owner();
        }
        FieldInsnNode field = argument instanceof VarInsnNode load
                ? storeOf(load, call)
                : argument instanceof FieldInsnNode read && Flow.isThis(flow.operand(read, 1)) ? read : null;
        FieldName name = field == null ? null : after.fieldOf(field);
        return field != null && name != null && isSettled(name, field.desc, call, field == argument)
                ? new ArgumentSource.OfOwner(name)
                : null;
    }

    /**
     * Converts an {@code int} constant to the parameter's type, since bytecode also represents a {@code boolean},
     * {@code char}, {@code byte} or {@code short} as an {@code int}.
     */
    private static Object narrow(Integer number, Type type) {
        return switch (type.getSort()) {
            case Type.BOOLEAN -> Boolean.valueOf(number != 0);
            case Type.CHAR -> Character.valueOf((char) number.intValue());
            case Type.BYTE -> Byte.valueOf(number.byteValue());
            case Type.SHORT -> Short.valueOf(number.shortValue());
            default -> number;
        };
    }

    /**
     * Finds the assignment that also stores the passed variable in a field, or returns null. For
     * {@code new Hud(board)}, that is {@code this.board = board} in the same method.
     */
    private static @Nullable FieldInsnNode storeOf(VarInsnNode load, Origin call) {
        Flow flow = call.in().flow();
        Set<AbstractInsnNode> stores = flow.storesOf(flow.indexOf(load), load.var);
        return Stream.of(flow.code)
                .filter(each -> each.getOpcode() == Opcodes.PUTFIELD
                        && stores.size() <= (flow.isParameter(load.var) ? 0 : 1)
                        && flow.operand(each, 1) instanceof VarInsnNode value
                        && flow.isLoadOf(value, load.var, stores)
                        && alwaysRuns(call.in().at(flow.indexOf(each))))
                .map(FieldInsnNode.class::cast)
                .findFirst()
                .orElse(null);
    }

    /**
     * Whether a field of the object that called the constructor still has the value that was passed, as {@code board}
     * must for {@code hud = new Hud(board)}. Both versions of the code must assign the field only in the calling method
     * or, if that is {@code start} or {@code onCreated}, only in constructors.
     */
    private boolean isSettled(FieldName field, String descriptor, Origin call, boolean isReadByTheCall) {
        List<Origin> stores = storesOf(field, descriptor, after);
        List<Origin> oldStores = storesOf(field, descriptor, before);
        ClassNode oldOwner = oldClasses.named(field.owner());
        if (oldOwner == null || ClassFiles.field(oldOwner, field.name()) == null || stores.size() != oldStores.size()) {
            return false;
        }
        Predicate<String> areAllIn = method -> Stream.concat(stores.stream(), oldStores.stream())
                .allMatch(store -> store.in().type().name.equals(call.in().type().name)
                        && store.in().method().name.equals(method)
                        && isIntoThis(store));
        String caller = call.in().method().name;
        return isReadByTheCall && caller.matches("start|onCreated") && areAllIn.test("<init>")
                || areAllIn.test(caller)
                        && alwaysRuns(call)
                        && stores.stream()
                                .allMatch(store -> store.in().method()
                                                == call.in().method()
                                        && (isReadByTheCall ? store.index() < call.index() : stores.size() == 1));
    }

    /**
     * Returns the caller's field in which the new object is stored, such as {@code hud} for
     * {@code hud = new Hud(board)}. Returns null unless, in both the old and the new code, the field's only assignment
     * stores a new object of that class.
     */
    private @Nullable FieldName keeperOf(Origin call) {
        FieldName field = after.fieldTaking(call);
        if (field == null || !(Statements.nextReal(call.instruction().getNext()) instanceof FieldInsnNode store)) {
            return null;
        }
        String className = ((MethodInsnNode) call.instruction()).owner;
        return Stream.of(storesOf(field, store.desc, before), storesOf(field, store.desc, after))
                        .allMatch(stores -> stores.size() == 1
                                && isIntoThis(stores.get(0))
                                && stores.get(0)
                                                .in()
                                                .flow()
                                                .operand(stores.get(0).instruction(), 1)
                                        instanceof TypeInsnNode made
                                && made.desc.equals(className))
                ? field
                : null;
    }

    private static List<Origin> storesOf(FieldName field, String descriptor, ValueTracer tracer) {
        return tracer.usesOf(field, descriptor).stream()
                .filter(use -> ClassFiles.isFieldStore(use.instruction()))
                .toList();
    }

    private static boolean isIntoThis(Origin store) {
        Flow flow = store.in().flow();
        return store.opcode() == Opcodes.PUTFIELD
                && flow.holdsThis(0)
                && Flow.isThis(flow.operand(store.instruction(), 2));
    }

    private static boolean alwaysRuns(Origin step) {
        Statements statements = new Statements(step.in().type(), step.in().method());
        Statements.Statement statement = statements.of(step.instruction());
        return statement != null && statements.alwaysRuns(statement);
    }
}
