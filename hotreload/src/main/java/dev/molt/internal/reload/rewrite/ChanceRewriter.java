package dev.molt.internal.reload.rewrite;

import dev.molt.internal.core.chance.OrderedCollections;
import dev.molt.internal.core.chance.ScriptChance;
import dev.molt.internal.core.chance.ScriptClock;
import dev.molt.internal.reload.bytecode.InternalNames;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Sends a script's uses of the clock, of unseeded generators and of {@code Set.of} to the package {@code core.chance},
 * which can repeat them. Hot reloading, tests and built games all get this rewriting, so a replay runs alike in each.
 */
public final class ChanceRewriter {
    static final String CHANCE = Type.getInternalName(ScriptChance.class);
    private static final String CLOCK = Type.getInternalName(ScriptClock.class);
    private static final String COLLECTIONS = Type.getInternalName(OrderedCollections.class);
    private static final String GENERATOR = "java/util/random/RandomGenerator";

    // Each OF_X pattern matches the JDK's static methods whose calls are redirected to the class that the constant X
    // names. It is matched against a call's owner, name and descriptor.
    private static final Pattern OF_CLOCK = Pattern.compile("java/(lang/System\\.(nanoTime|currentTimeMillis)\\("
            + "|time/(Clock\\.(system|tick[A-Z])|InstantSource\\.system|ZoneId\\.systemDefault|Instant\\.now\\(\\))"
            + "|util/(Gregorian)?Calendar\\.getInstance\\().*");
    private static final Pattern OF_CHANCE = Pattern.compile(
            "java/(util/UUID\\.randomUUID|lang/StrictMath\\.random|util/random/RandomGenerator\\.(getDefault|of))\\(.*");
    private static final Pattern OF_COLLECTIONS =
            Pattern.compile("java/util/((Set|Map)\\.(copyOf\\(|ofEntries\\(|of\\(\\[)"
                    + "|stream/Collectors\\.toUnmodifiable(Set|Map)\\().*");

    private ChanceRewriter() {}

    public static void rewrite(ClassNode type) {
        // A method reference such as LocalTime::now has no stand-in with the same parameters to point at. It gets a
        // bridge, whose call is then rewritten like any other.
        ReferenceBridges.addTo(
                type, target -> replaces(target) && redirect(target).equals(target));
        type.methods.forEach(ChanceRewriter::rewrite);
    }

    private static void rewrite(MethodNode method) {
        ThreadRandomRewriter.rewrite(method);
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof MethodInsnNode call && call.owner.startsWith("java/")) {
                rewriteCall(method.instructions, call);
            } else if (instruction instanceof InvokeDynamicInsnNode lambda
                    // Skip serializable method references, which use altMetafactory. Their serialized form holds the
                    // name of the target method, so the target must not change.
                    && lambda.bsm.getName().equals("metafactory")
                    && lambda.bsmArgs[1] instanceof Handle target) {
                lambda.bsmArgs[1] = redirect(target);
            }
        }
    }

    /** Whether a call of that method or constructor is one that {@link #rewrite} changes. */
    public static boolean replaces(Handle method) {
        if (!method.getOwner().startsWith("java/")) {
            return false;
        }
        MethodInsnNode call = MemberAccess.callOf(method);
        InsnList trial = new InsnList();
        trial.add(call);
        rewriteCall(trial, call);
        return trial.size() != 1 || !trial.contains(call) || !call.owner.equals(method.getOwner());
    }

    private static void rewriteCall(InsnList code, MethodInsnNode call) {
        if (call.getOpcode() == Opcodes.INVOKESTATIC) {
            rewriteStaticCall(code, call);
        } else if (call.name.equals("<init>") && call.owner.equals("java/util/GregorianCalendar")) {
            rewriteCalendar(code, call);
        } else if (call.name.equals("<init>") && call.desc.equals("()V")) {
            rewriteConstruction(code, call);
        } else if (call.owner.equals("java/util/random/RandomGeneratorFactory")
                && call.name.equals("create")
                && call.desc.startsWith("()")) {
            code.set(call, staticCall(CHANCE, "create", "(L" + call.owner + ";" + call.desc.substring(1)));
        } else if (call.owner.equals(ThreadRandomRewriter.THREAD_RANDOM)
                && call.name.matches("next.*|ints|longs|doubles")) {
            code.set(
                    call,
                    new InvokeDynamicInsnNode(
                            call.name,
                            "(L" + call.owner + ";" + call.desc.substring(1),
                            RuntimeCalls.bootstrapIn(CHANCE, "linkThreadLocalRandom")));
        }
    }

    private static void rewriteStaticCall(InsnList code, MethodInsnNode call) {
        String standIn = standInFor(call.owner, call.name, call.desc);
        if (standIn != null) {
            call.owner = standIn;
            call.itf = false;
        } else if (call.name.equals("of") && call.owner.matches("java/util/(Set|Map)")) {
            if (Type.getArgumentCount(call.desc) > (call.owner.endsWith("Set") ? 1 : 2)) {
                code.set(
                        call,
                        new InvokeDynamicInsnNode("of", call.desc, RuntimeCalls.bootstrapIn(COLLECTIONS, "link")));
            }
        } else if (call.name.equals("of") && call.owner.startsWith(GENERATOR + "$")) {
            // Each nested interface, such as SplittableGenerator, has a method like RandomGenerator.of.
            code.insert(call, new TypeInsnNode(Opcodes.CHECKCAST, call.owner));
            code.set(call, staticCall(CHANCE, "of", "(Ljava/lang/String;)L" + GENERATOR + ";"));
        } else if (call.name.equals("now") && call.owner.startsWith("java/time/") && !call.desc.contains("Clock;")) {
            // Each now() method in java.time has an overload that takes a Clock. Call that with Molt's repeatable
            // clock.
            String parameters = call.desc.substring(0, call.desc.indexOf(')') + 1);
            String factory = parameters.equals("()") ? "systemDefaultZone" : "system";
            code.insertBefore(call, staticCall(CLOCK, factory, parameters + "Ljava/time/Clock;"));
            call.desc = "(Ljava/time/Clock;)" + call.desc.substring(parameters.length());
        }
    }

    private static void rewriteConstruction(InsnList code, MethodInsnNode call) {
        switch (call.owner) {
            case "java/util/Random", "java/util/SplittableRandom" -> {
                code.insertBefore(call, staticCall(CHANCE, "seed", "()J"));
                call.desc = "(J)V";
            }
            case "java/util/Date" -> {
                code.insertBefore(call, staticCall(CLOCK, "currentTimeMillis", "()J"));
                call.desc = "(J)V";
            }
            default -> {}
        }
    }

    /** Sets a new calendar to the game's time, if its constructor takes no date and so reads the real clock. */
    private static void rewriteCalendar(InsnList code, MethodInsnNode call) {
        if (call.desc.startsWith("(I")) {
            return;
        }
        // These instructions duplicate the calendar, which lies on the stack below the arguments.
        List<Integer> duplication = switch (Type.getArgumentCount(call.desc)) {
            case 0 -> List.of(Opcodes.DUP);
            case 1 -> List.of(Opcodes.SWAP, Opcodes.DUP_X1, Opcodes.SWAP);
            default -> List.of(Opcodes.DUP2_X1, Opcodes.POP2, Opcodes.DUP_X2, Opcodes.DUP_X2, Opcodes.POP);
        };
        duplication.forEach(opcode -> code.insertBefore(call, new InsnNode(opcode)));
        String setter = call.desc.contains("TimeZone") ? "setTimeToNow" : "setToNow";
        code.insert(call, staticCall(CLOCK, setter, "(Ljava/util/GregorianCalendar;)V"));
    }

    /** Redirects a method reference, such as {@code System::nanoTime} or {@code Random::new}. */
    private static Handle redirect(Handle target) {
        String owner = target.getOwner();
        if (target.getTag() == Opcodes.H_NEWINVOKESPECIAL
                && target.getDesc().equals("()V")
                && owner.matches("java/util/(Random|SplittableRandom|Date)")) {
            String type = InternalNames.withoutPackage(owner);
            return new Handle(
                    Opcodes.H_INVOKESTATIC,
                    type.equals("Date") ? CLOCK : CHANCE,
                    "new" + type,
                    "()L" + owner + ";",
                    false);
        }
        String standIn = standInFor(owner, target.getName(), target.getDesc());
        return standIn == null
                ? target
                : new Handle(Opcodes.H_INVOKESTATIC, standIn, target.getName(), target.getDesc(), false);
    }

    private static @Nullable String standInFor(String owner, String name, String descriptor) {
        String method = owner + "." + name + descriptor;
        if (OF_CLOCK.matcher(method).matches()) {
            return CLOCK;
        } else if (OF_CHANCE.matcher(method).matches()) {
            return CHANCE;
        }
        return OF_COLLECTIONS.matcher(method).matches() ? COLLECTIONS : null;
    }

    static MethodInsnNode staticCall(String owner, String name, String descriptor) {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, owner, name, descriptor);
    }
}
