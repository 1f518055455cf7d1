package dev.molt.internal.reload.commit;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.tick.WaitingCall;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.Site;
import dev.molt.internal.reload.bytecode.SiteFinder;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.coroutine.CoroutineCode;
import dev.molt.internal.reload.coroutine.CoroutineMarks;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.LoadedFile;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.runtime.CallbackSite;
import dev.molt.internal.reload.runtime.Forwarder;
import dev.molt.internal.reload.shape.Access;
import dev.molt.internal.reload.source.SourceFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Looks up coroutine methods in the code before and after one commit. It also tells which new method a call would run,
 * without making the call. That is needed because a coroutine resumes by repeating its calls, and after an edit a call
 * may reach a different method.
 */
final class CoroutineMethods {
    /** The coroutine method that a call runs, and the object that it runs on. {@code self} is null if it is static. */
    record Target(CoroutineCode code, @Nullable Object self) {}

    private record ParsedFile(Map<String, ClassNode> types, SiteFinder sites) {}

    private record Declaration(ClassNode type, MethodNode method) {}

    private final Generation before;
    private final Generation after;
    private final Map<Unit, ParsedFile> files = new IdentityHashMap<>();
    private final Map<MethodNode, CoroutineCode> analysed = new IdentityHashMap<>();
    private final Map<List<Object>, Optional<Declaration>> declarations = new HashMap<>();
    private final Map<CallbackSite, Optional<InvokeDynamicInsnNode>> creations = new IdentityHashMap<>();

    CoroutineMethods(ClassMapping mapping) {
        before = mapping.before();
        after = mapping.after();
    }

    CoroutineCode oldCodeOf(WaitingCall call) {
        ClassNode type = requireNonNull(typeIn(before, call.className()));
        return codeOf(new Declaration(type, requireNonNull(ClassFiles.method(type, call.name(), call.descriptor()))));
    }

    /** The methods of a class, or none if that version of the code lacks it. */
    List<MethodNode> methodsIn(Generation version, String className) {
        ClassNode type = typeIn(version, className);
        return type == null ? List.of() : type.methods;
    }

    /**
     * The coroutine that the call runs in the new code, or null if it runs none. The arguments include the receiver.
     */
    @Nullable
    Target targetOf(MethodInsnNode call, List<@Nullable Object> arguments) {
        boolean isStatic = call.getOpcode() == Opcodes.INVOKESTATIC;
        Object receiver = isStatic ? null : arguments.get(0);
        if (!isStatic && receiver == null) {
            return null;
        }
        Class<?> owner = after.load(call.owner);
        Declaration found = owner == null ? null : declarationFor(owner, call);
        boolean isVirtual =
                call.getOpcode() != Opcodes.INVOKESPECIAL && (found == null || !Access.isPrivate(found.method.access));
        if (receiver instanceof Forwarder lambda && found == null) {
            return targetOf(lambda.state(), arguments);
        } else if (receiver != null && isVirtual) {
            found = declarationFor(receiver.getClass(), call);
        }
        MethodInsnNode passedOn = found == null ? null : CoroutineMarks.passedOnBy(found.method);
        if (passedOn != null) {
            return targetOf(passedOn, arguments);
        }
        return found != null && CoroutineMarks.isResumable(found.method) ? new Target(codeOf(found), receiver) : null;
    }

    private @Nullable Target targetOf(Forwarder.State lambda, List<@Nullable Object> arguments) {
        InvokeDynamicInsnNode creation = lambda.site() == null
                ? null
                : creations.computeIfAbsent(lambda.site(), this::creationAt).orElse(null);
        if (creation == null || lambda.target() == null) {
            return null;
        }
        Handle body = requireNonNull(ClassFiles.lambdaTarget(creation));
        List<@Nullable Object> all = new ArrayList<>(CallbackSite.capturesOf(lambda.target()));
        all.addAll(arguments.subList(1, arguments.size()));
        int opcode = switch (body.getTag()) {
            case Opcodes.H_INVOKESTATIC, Opcodes.H_NEWINVOKESPECIAL -> Opcodes.INVOKESTATIC;
            case Opcodes.H_INVOKESPECIAL -> Opcodes.INVOKESPECIAL;
            default -> Opcodes.INVOKEVIRTUAL;
        };
        return targetOf(new MethodInsnNode(opcode, body.getOwner(), body.getName(), body.getDesc()), all);
    }

    private Optional<InvokeDynamicInsnNode> creationAt(CallbackSite live) {
        Site site = live.site();
        Unit unit = after.program().owner(site.host());
        if (unit == null) {
            return Optional.empty();
        }
        LoadedFile loaded = requireNonNull(after.loaderOfFile(unit.path())).file(unit.path());
        return parse(unit).sites.lambdas().stream()
                .filter(lambda -> lambda.site().host().equals(site.host())
                        && loaded.loadedName(site.host(), lambda.site().id()).equals(site.id()))
                .map(SiteFinder.Lambda::instruction)
                .findFirst();
    }

    /** Selects the method as the JVM does: the nearest superclass's, or else the most specific default method. */
    private @Nullable Declaration declarationFor(Class<?> type, MethodInsnNode call) {
        return declarations
                .computeIfAbsent(List.of(type, call.name, call.desc), unused -> {
                    Class<?> best = null;
                    for (Class<?> each : supertypesOf(type).toList()) {
                        if (declaredIn(each, call).isPresent()
                                && (best == null || best.isInterface() && best.isAssignableFrom(each))) {
                            best = each;
                        }
                    }
                    return best == null ? Optional.empty() : declaredIn(best, call);
                })
                .orElse(null);
    }

    /**
     * Returns the class itself, then its superclasses from the nearest up, and then all interfaces that they implement.
     */
    private static Stream<Class<?>> supertypesOf(Class<?> type) {
        List<Class<?>> classes = Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .toList();
        return Stream.concat(
                classes.stream(),
                classes.stream()
                        .flatMap(each -> Arrays.stream(each.getInterfaces()))
                        .flatMap(CoroutineMethods::supertypesOf));
    }

    private Optional<Declaration> declaredIn(Class<?> loaded, MethodInsnNode call) {
        ClassNode type = typeIn(after, ScriptLoader.internalName(loaded));
        MethodNode method = type == null ? null : ClassFiles.method(type, call.name, call.desc);
        return type == null || method == null || Access.isAbstract(method.access)
                ? Optional.empty()
                : Optional.of(new Declaration(type, method));
    }

    private CoroutineCode codeOf(Declaration found) {
        return analysed.computeIfAbsent(found.method, method -> new CoroutineCode(found.type, method));
    }

    private @Nullable ClassNode typeIn(Generation version, String className) {
        Unit unit = version.program().owner(className);
        return unit == null ? null : parse(unit).types.get(className);
    }

    /**
     * Parses the file's classes, or returns the cached result. Creating the {@link SiteFinder} also adds the names of
     * captured variables to the lambdas' methods, so that the code is the same as the rewriter has seen.
     */
    private ParsedFile parse(Unit unit) {
        return files.computeIfAbsent(unit, unused -> {
            Map<String, ClassNode> types = ClassFiles.readExpanded(unit.file().classes());
            return new ParsedFile(types, new SiteFinder(SourceFile.fileName(unit.path()), types));
        });
    }
}
