package dev.molt.internal.reload.runtime;

import dev.molt.internal.core.chance.ScriptChance;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.script.ExitRequest;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.graph.access.AddedField;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** The entry points of rewritten code. Each finds its project through the calling class's loader. */
public final class ScriptRuntime {
    private static final MethodHandle FORWARD = find(CallbackSite.class, "forward", Object.class, Object.class);
    private static final MethodHandle ADAPT = find(CallbackClasses.class, "adapt", Class.class, Object.class);
    private static final MethodHandle ADAPT_RECEIVER =
            find(CallbackClasses.class, "adaptReceiver", Method.class, Object.class);

    private ScriptRuntime() {}

    /**
     * The bootstrap method for a lambda's creation. The call site takes the captured values, then {@code this} if there
     * is one, and returns a forwarder.
     */
    public static CallSite linkLambda(MethodHandles.Lookup caller, String id, MethodType type, MethodHandle factory) {
        MethodHandle forward = FORWARD.bindTo(hostOf(caller.lookupClass()).callbackSite(caller.lookupClass(), id));
        if (type.parameterCount() == factory.type().parameterCount()) {
            forward = MethodHandles.insertArguments(forward, 1, (Object) null);
        }
        MethodHandle make = factory.asType(factory.type().changeReturnType(Object.class));
        return new ConstantCallSite(
                MethodHandles.collectArguments(forward, 0, make).asType(type));
    }

    /**
     * The bootstrap method for a JDK call that stores callbacks, such as {@code andThen}. If a callback is an object of
     * a script's class, it is wrapped in a forwarder first, so that a swap can still replace it.
     */
    public static CallSite linkWrapper(MethodHandles.Lookup caller, String name, MethodType type, MethodHandle original)
            throws IllegalAccessException {
        MethodHandleInfo called = caller.revealDirect(original);
        if (!Layout.isJdk(called.getDeclaringClass())) {
            return new ConstantCallSite(original.asType(type));
        }
        Method method = called.reflectAs(Method.class, caller);
        CallbackClasses callbackClasses = hostOf(caller.lookupClass()).callbackClasses();
        MethodHandle call = MethodHandles.publicLookup().unreflect(method);
        for (int i = 0; i < type.parameterCount(); i++) {
            Class<?> parameter = call.type().parameterType(i);
            if (parameter.isAnnotationPresent(FunctionalInterface.class)) {
                MethodHandle adapt = i == 0 && !Modifier.isStatic(method.getModifiers())
                        ? MethodHandles.insertArguments(ADAPT_RECEIVER, 0, callbackClasses, method)
                        : MethodHandles.insertArguments(ADAPT, 0, callbackClasses, parameter);
                call = MethodHandles.filterArguments(
                        call, i, adapt.asType(MethodType.methodType(parameter, parameter)));
            }
        }
        return new ConstantCallSite(call.asType(type));
    }

    /**
     * The bootstrap method for a use of a member of {@code owner} with the access rights of the class {@code holder}.
     * {@code kind} is a method handle's reference kind.
     */
    public static CallSite linkMember(
            MethodHandles.Lookup caller, String name, MethodType type, int kind, String owner, String holder)
            throws ReflectiveOperationException {
        ClassLoader loader = caller.lookupClass().getClassLoader();
        Class<?> from = Class.forName(owner.replace('/', '.'), false, loader);
        MethodHandles.Lookup lookup =
                MethodHandles.privateLookupIn(Class.forName(holder.replace('/', '.'), false, loader), caller);
        MethodHandle member = switch (kind) {
            case MethodHandleInfo.REF_getField -> lookup.findGetter(from, name, type.returnType());
            case MethodHandleInfo.REF_getStatic -> lookup.findStaticGetter(from, name, type.returnType());
            case MethodHandleInfo.REF_putField -> lookup.findSetter(from, name, type.lastParameterType());
            case MethodHandleInfo.REF_putStatic -> lookup.findStaticSetter(from, name, type.lastParameterType());
            case MethodHandleInfo.REF_invokeStatic -> lookup.findStatic(from, name, type);
            case MethodHandleInfo.REF_invokeSpecial ->
                lookup.findSpecial(from, name, type.dropParameterTypes(0, 1), lookup.lookupClass());
            case MethodHandleInfo.REF_newInvokeSpecial ->
                lookup.findConstructor(from, type.changeReturnType(void.class));
            default -> lookup.findVirtual(from, name, type.dropParameterTypes(0, 1));
        };
        return new ConstantCallSite(member.asFixedArity().asType(type));
    }

    /**
     * Reads a field that may be private. {@code owner} is the internal name of the class through which code names it.
     */
    public static @Nullable Object fieldValue(Object holder, String owner, String name) {
        boolean isInReach = false;
        for (Class<?> type = holder.getClass(); type != null; type = type.getSuperclass()) {
            isInReach |= type.getName().equals(owner.replace('/', '.'));
            Field field = isInReach ? Layout.of(type).declaredField(name) : null;
            if (field != null) {
                return Reflect.get(field, holder);
            }
        }
        throw new IllegalStateException(owner + " has no field " + name);
    }

    public static void constantMade(Enum<?> constant) {
        hostOf(constant.getClass()).constantMade(constant);
    }

    /** Called as a script's static initializer begins. Returns false if the rest of it must be skipped. */
    public static boolean initializing(Class<?> type) {
        return hostOf(type).initializing(type);
    }

    public static void initialized(Class<?> type) {
        hostOf(type).initialized(type);
    }

    public static @Nullable Object cloned(Object original, @Nullable Object copy) {
        AddedField.separate(original, copy);
        return ScriptChance.cloned(original, copy);
    }

    public static void exit(int status) {
        throw new ExitRequest(status);
    }

    public static void exit(Runtime runtime, int status) {
        exit(status);
    }

    public static void halt(Runtime runtime, int status) {
        exit(status);
    }

    private static ScriptHost hostOf(Class<?> type) {
        return ScriptHost.of(type);
    }

    private static MethodHandle find(Class<?> owner, String name, Class<?>... parameters) {
        try {
            return MethodHandles.lookup().findVirtual(owner, name, MethodType.methodType(Object.class, parameters));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
