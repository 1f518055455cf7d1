package dev.molt.internal.reload.runtime;

import dev.molt.internal.graph.access.AddedField;
import dev.molt.internal.graph.access.LoadedClasses;
import dev.molt.internal.graph.access.LoadedMembers;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.shape.Access;
import dev.molt.internal.reload.shape.FieldHome;
import dev.molt.internal.reload.shape.NewArguments;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * The bootstrap methods that link patched code to the members which patches have added or moved, and which the JVM
 * therefore cannot find by itself. The call sites declare their reference types as {@code Object}, so that the calling
 * class needs no access to the real types.
 */
public final class GrowthRuntime {
    private static final MethodHandle REQUIRE_RECEIVER;
    private static final MethodHandle NEW_ARGUMENTS;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            REQUIRE_RECEIVER = lookup.findStatic(
                    GrowthRuntime.class,
                    "requireReceiver",
                    MethodType.methodType(Object.class, Object.class, String.class));
            NEW_ARGUMENTS = lookup.findConstructor(
                    NewArguments.class, MethodType.methodType(void.class, int.class, Object[].class));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private GrowthRuntime() {}

    /**
     * The bootstrap method for a read or write of a field. The last three parameters give its {@link FieldHome}, and
     * {@code access} its modifiers in the source.
     */
    public static CallSite linkField(
            MethodHandles.Lookup caller,
            String name,
            MethodType type,
            String declarer,
            int access,
            String homeName,
            String descriptor,
            int serial)
            throws ClassNotFoundException {
        Class<?> owner = load(caller, declarer);
        FieldHome home = new FieldHome(homeName, descriptor, Access.isStatic(access), serial);
        boolean writes = type.returnType() == void.class;
        boolean isVolatile = (access & Opcodes.ACC_VOLATILE) != 0;
        MethodHandle use;
        if (home.isInCells()) {
            AddedField added = grownClassesOf(owner).addedField(owner, home);
            use = writes ? added.setter(isVolatile) : added.getter(isVolatile);
        } else {
            use = OpenField.of(owner, homeName).handle(writes, isVolatile);
        }
        if (home.isStatic()) {
            LoadedClasses.initialize(owner);
            return new ConstantCallSite(use.asType(type));
        }
        String failure = "Cannot " + (writes ? "assign" : "read") + " field \"" + name + "\"";
        return new ConstantCallSite(MethodHandles.filterArguments(
                use.asType(type), 0, MethodHandles.insertArguments(REQUIRE_RECEIVER, 1, failure)));
    }

    public static CallSite linkVirtual(
            MethodHandles.Lookup caller, String name, MethodType type, String declarer, String descriptor)
            throws ClassNotFoundException {
        return grownClassesOf(caller.lookupClass())
                .virtualCalls()
                .link(load(caller, declarer), name, typeOf(caller, descriptor), type);
    }

    /**
     * The bootstrap method for a static or {@code super} call that must run the version of the method in the class
     * {@code declarer}, and no other class's.
     */
    public static CallSite linkExactly(
            MethodHandles.Lookup caller, String name, MethodType type, String declarer, String descriptor)
            throws ClassNotFoundException {
        MethodType method = typeOf(caller, descriptor);
        boolean isStatic = method.parameterCount() == type.parameterCount();
        return new ConstantCallSite(LoadedMembers.exactly(load(caller, declarer), name, method, isStatic)
                .asType(type));
    }

    /** Packs a constructor's arguments for the spare constructor. */
    public static CallSite linkArguments(MethodHandles.Lookup caller, String name, MethodType type, String descriptor) {
        return new ConstantCallSite(arguments(descriptor, type.parameterCount()).asType(type));
    }

    /** A handle that calls a constructor which a patch has added, through the spare constructor. */
    public static MethodHandle constructor(Class<?> owner, MethodType type) {
        return MethodHandles.filterReturnValue(
                        arguments(type.toMethodDescriptorString(), type.parameterCount()),
                        LoadedMembers.constructor(owner, NewArguments.class))
                .asType(type.changeReturnType(owner));
    }

    /**
     * Returns the beginning of the JVM's {@code NullPointerException} message for a call of the method on null, such as
     * {@code Cannot invoke "game.Door.open()"}.
     */
    public static String invoking(String className, String methodName) {
        return "Cannot invoke \"" + className.replace('/', '.') + "." + methodName + "()\"";
    }

    /**
     * Throws if the receiver is null. It covers the uses that have no {@link NullPointers#check} before them, such as a
     * call through a method reference.
     */
    public static Object requireReceiver(@Nullable Object receiver, String failure) {
        if (receiver == null) {
            throw NullPointers.atTheCaller(failure + " because its object is null");
        }
        return receiver;
    }

    private static MethodHandle arguments(String descriptor, int count) {
        return MethodHandles.insertArguments(NEW_ARGUMENTS, 0, NewArguments.idOf(descriptor))
                .asCollector(Object[].class, count);
    }

    private static Class<?> load(MethodHandles.Lookup caller, String internalName) throws ClassNotFoundException {
        return Class.forName(
                internalName.replace('/', '.'), false, caller.lookupClass().getClassLoader());
    }

    private static MethodType typeOf(MethodHandles.Lookup caller, String descriptor) {
        return MethodType.fromMethodDescriptorString(
                descriptor, caller.lookupClass().getClassLoader());
    }

    private static GrownClasses grownClassesOf(Class<?> type) {
        return ScriptHost.of(type).grownClasses();
    }
}
