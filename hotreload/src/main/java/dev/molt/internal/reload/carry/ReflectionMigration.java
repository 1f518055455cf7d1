package dev.molt.internal.reload.carry;

import dev.molt.internal.core.property.Successors;
import dev.molt.internal.graph.Adapter;
import dev.molt.internal.graph.FieldsAdapter;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.load.Listings;
import dev.molt.internal.reload.load.ScriptLoader;
import java.lang.constant.ClassDesc;
import java.lang.constant.Constable;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Replaces a {@code Class}, {@code Method}, handle or proxy of a swapped class with its match in the new code. */
final class ReflectionMigration implements Migration {
    private static final Adapter HANDLER = new FieldsAdapter(List.of(OpenField.of(Proxy.class, "h")));

    private final Carry carry;
    private final ClassMapping mapping;

    ReflectionMigration(Carry carry) {
        this.carry = carry;
        mapping = carry.mapping;
    }

    @Override
    public boolean replaces() {
        return true;
    }

    @Override
    public @Nullable Object replacementFor(Object old) {
        Class<?> owner = classBehind(old);
        if (owner == null || !mapping.replaces(owner)) {
            return old;
        }
        if (old instanceof Class<?> type) {
            return successorOrNull(type);
        }
        try {
            if (old instanceof Proxy) {
                return proxyLike(old);
            }
            carry.learnedMembers.note(old, existing(owner));
            // Listings records the classes whose fields or methods some code has listed by reflection. The swap gives
            // that code the members of the new class, so record the new class as listed too.
            Stream.of(true, false)
                    .filter(ofFields -> Listings.isListed(owner, ofFields))
                    .forEach(ofFields -> Listings.note(existing(owner), ofFields));
            return follow(old, existing(owner));
        } catch (ReflectiveOperationException | IllegalArgumentException | NoSuchElementException noMatch) {
            carry.warnings.reflectionIsGone(owner, old);
            return null;
        }
    }

    @Override
    public void write(Object old, Object replacement) {
        if (old instanceof Proxy && replacement != old) {
            HANDLER.replace(replacement, 0, HANDLER.get(old, 0), carry.resolve(HANDLER.get(old, 0)));
        }
    }

    private @Nullable Class<?> successorOrNull(Class<?> type) {
        Class<?> successor = mapping.successor(type);
        if (successor == null && !type.isSynthetic() && !Proxy.isProxyClass(type)) {
            carry.warnings.vanished(type);
        }
        return successor;
    }

    /**
     * The class that a reflective object describes or belongs to. A handle can mention several, and then it is the
     * first that the swap replaces, or null.
     */
    private @Nullable Class<?> classBehind(Object old) {
        if (old instanceof Class<?> type) {
            return type;
        } else if (old instanceof Member member) {
            return member.getDeclaringClass();
        } else if (old instanceof RecordComponent component) {
            return component.getDeclaringRecord();
        } else if (old instanceof MethodHandles.Lookup lookup) {
            return lookup.lookupClass();
        } else if (old instanceof Proxy) {
            return old.getClass();
        }
        List<Class<?>> named = new ArrayList<>();
        if (old instanceof VarHandle handle) {
            handle.describeConstable()
                    .map(field -> field.bootstrapArgs()[0])
                    .map(this::oldClass)
                    .ifPresent(named::add);
        } else if (old instanceof MethodHandle handle
                && handle.describeConstable().orElse(null) instanceof DirectMethodHandleDesc method) {
            Optional.ofNullable(oldClass(method.owner())).ifPresent(named::add);
        }
        MethodType type = old instanceof VarHandle handle
                ? handle.accessModeType(VarHandle.AccessMode.GET)
                : old instanceof MethodHandle handle ? handle.type() : (MethodType) old;
        named.addAll(type.parameterList());
        named.add(type.returnType());
        return named.stream().filter(mapping::replaces).findFirst().orElse(null);
    }

    private Object follow(Object old, Class<?> successor) throws ReflectiveOperationException {
        if (old instanceof AccessibleObject member) {
            AccessibleObject found = memberLike(member, successor);
            found.setAccessible(wasOpened(member));
            return found;
        } else if (old instanceof RecordComponent component) {
            return Arrays.stream(successor.getRecordComponents())
                    .filter(each -> each.getName().equals(component.getName()))
                    .findFirst()
                    .orElseThrow();
        }
        MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(successor, MethodHandles.lookup());
        return old instanceof Constable described
                ? ((ConstantDesc) described.describeConstable().orElseThrow()).resolveConstantDesc(lookup)
                : lookup;
    }

    private AccessibleObject memberLike(AccessibleObject old, Class<?> successor) throws ReflectiveOperationException {
        if (old instanceof Field field) {
            return Optional.ofNullable(Successors.field(field, List.of(successor.getDeclaredFields())))
                    .orElseThrow();
        }
        Class<?>[] parameters = Arrays.stream(((Executable) old).getParameterTypes())
                .map(this::existing)
                .toArray(Class<?>[]::new);
        return old instanceof Method method
                ? successor.getDeclaredMethod(method.getName(), parameters)
                : successor.getDeclaredConstructor(parameters);
    }

    private Object proxyLike(Object old) {
        Class<?>[] interfaces = Arrays.stream(old.getClass().getInterfaces())
                .map(this::existing)
                .toArray(Class<?>[]::new);
        ClassLoader loader = Arrays.stream(interfaces)
                .map(Class::getClassLoader)
                .filter(ScriptLoader.class::isInstance)
                .findFirst()
                .orElse(mapping.after().platform().libraries());
        InvocationHandler handler = Proxy.getInvocationHandler(old);
        carry.discover(handler);
        return Proxy.newProxyInstance(loader, interfaces, handler);
    }

    /**
     * Uses the deprecated {@code isAccessible}, as {@code canAccess} would answer for this class and not for the
     * member's holder.
     */
    @SuppressWarnings("deprecation")
    private static boolean wasOpened(AccessibleObject member) {
        return member.isAccessible();
    }

    private Class<?> existing(Class<?> old) {
        return Optional.<Class<?>>ofNullable(mapping.successor(old)).orElseThrow();
    }

    private @Nullable Class<?> oldClass(ConstantDesc description) {
        String descriptor = description instanceof ClassDesc type ? type.descriptorString() : "";
        return descriptor.startsWith("L")
                ? mapping.before().load(descriptor.substring(1, descriptor.length() - 1))
                : null;
    }
}
