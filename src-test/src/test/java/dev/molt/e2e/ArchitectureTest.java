package dev.molt.e2e;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import dev.molt.Component;
import dev.molt.MoltException;
import dev.molt.internal.reload.LiveProject;
import dev.molt.internal.tools.cli.Main;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The dependency rules of docs/architecture.md. A class belongs to the module whose jar or folder it comes from. */
class ArchitectureTest {
    private static final JavaClasses CORE = moduleOf(Component.class);
    private static final JavaClasses HOTRELOAD = moduleOf(LiveProject.class);
    private static final JavaClasses CLI = moduleOf(Main.class);
    private static final List<JavaClasses> MODULES = List.of(CORE, HOTRELOAD, CLI);

    /** From the bottom of the picture to its top. */
    private static final List<Area> AREAS = List.of(
            new Area("core", CORE),
            new Area("edit", HOTRELOAD),
            new Area("graph", HOTRELOAD),
            new Area("reload", HOTRELOAD),
            new Area("history", HOTRELOAD),
            new Area("control", HOTRELOAD),
            new Area("editor", CLI),
            new Area("tools", CLI));

    /** Each static that can change, under the reason why two worlds can still share a JVM. */
    private static final List<String> MUTABLE_STATICS = List.of(
            // A JVM has one agent, and one set of hooks in the JDK's classes.
            "Agent.GIVEN",
            "Memory.JDK",
            "JdkHooks.INSTALLED",
            "JdkHooks.LOADER_CHOICE",
            "HostLookUps.PROJECTS",
            // A JVM runs one plain program, whose classes the application class loader defines.
            "JdkHooks.CLASS_SOURCE",
            "AdoptedClasses.APPLICATION",
            "AdoptedClasses.OWNERS",
            "BirthRegister.BY_CLASS",
            "PatchGate.LATEST",
            // These stand for what a process has once: its first thread, heap, locale, file locks, exit and class path.
            "RegionalSettings.IN_USE",
            "FirstThread.WINDOW",
            "MemoryReserve.PARTS",
            "ControlServer.HELD",
            "ExitGuard.REFUSED",
            "ShippedClasses.NAMES",
            "TestCoroutines.PREPARED",
            // Tests and built games have one copy of each script's statics, which is reset only while no other engine
            // uses it.
            "OpenEngines.CLAIMS",
            "OpenEngines.STATICS_USED",
            "ScriptStatics.RESETS",
            "ScriptStatics.REGISTERED",
            "ScriptStatics.NEVER_RESET",
            // A counter that only grows, and of which only the order matters.
            "Cell.BIRTH",
            // A counter that only grows. Another world can at worst have a jump refused through it.
            "OutsideWatch.BACKGROUND_EFFECTS",
            // A flag that is only ever set. Another world can at worst have a jump refused through it.
            "OutsideRuntime.HAS_JDK_HANDLES",
            // These keep a separate entry for each world or thread.
            "ForeignClass.READING",
            "SeededSources.CURRENT",
            "OutsideWatch.OF_THREAD",
            "LiveTicker.TICKING",
            "VectorWrites.WATCHERS",
            "MapPainter.VIEW",
            "MapPainter.CAMERA",
            "Timeouts.LATE",
            "TimeLimit.OVERRUN",
            // Their types allow changes, but Molt makes none after it has set them up.
            "Json.FACTORY",
            "LoopCopies.TEMPLATE",
            "PromptConsole.JLINE_LOG",
            "UnsavedWork.SOON",
            "Environment.FORBIDDEN",
            "Loaded.SCRIPTS",
            "Defaults.UNKNOWN",
            "Program.EMPTY",
            "Patch.NONE",
            "ThreadsInOldCode.NONE",
            "ReflectionMigration.HANDLER",
            "ActorMap.EMPTY");

    private record Area(String name, JavaClasses module) {
        String packages() {
            return "dev.molt.internal." + name + "..";
        }
    }

    @Test
    void eachInternalClassLiesInAnAreaOfItsModule() {
        for (JavaClasses module : MODULES) {
            String[] own = AREAS.stream()
                    .filter(area -> area.module().equals(module))
                    .map(Area::packages)
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage("dev.molt.internal..")
                    .should()
                    .resideOutsideOfPackages(own)
                    .check(module);
        }
    }

    @Test
    void anAreaUsesOnlyThoseBelowIt() {
        for (int i = 0; i < AREAS.size() - 1; i++) {
            Area area = AREAS.get(i);
            String[] above = AREAS.stream().skip(i + 1L).map(Area::packages).toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(area.packages())
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(above)
                    .check(area.module());
        }
    }

    /** Modules depend one way, so a cycle can only lie within one. */
    @Test
    void internalPackagesFormNoCycle() {
        MODULES.forEach(slices().matching("dev.molt.internal.(**)").should().beFreeOfCycles()::check);
    }

    @Test
    void eachPackageHasAPackageInfo() {
        for (JavaClasses module : MODULES) {
            assertThat(packagesOf(module))
                    .filteredOn(name -> !module.contain(name + ".package-info"))
                    .isEmpty();
        }
    }

    /** Such classes are reached by reflection, so the rule searches each class file for their names. */
    @Test
    void onlyTwoPackagesNameTheJdksInternalPackages() throws IOException {
        List<String> naming = new ArrayList<>();
        for (JavaClass type : MODULES.stream().flatMap(JavaClasses::stream).toList()) {
            try (InputStream in =
                    type.getSource().orElseThrow().getUri().toURL().openStream()) {
                String content = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
                if (content.contains("jdk.internal") || content.contains("jdk/internal")) {
                    naming.add(type.getName());
                }
            }
        }
        assertThat(naming)
                .isNotEmpty()
                .allMatch(name -> name.matches("dev\\.molt\\.internal\\.(graph\\.access|core\\.jdk)\\..*"));
    }

    @Test
    void modulesDependOneWay() {
        noClasses()
                .should()
                .dependOnClassesThat(areIn(HOTRELOAD).or(areIn(CLI)))
                .check(CORE);
        noClasses().should().dependOnClassesThat(areIn(CLI)).check(HOTRELOAD);
    }

    @Test
    void eachInternalPackageBelongsToOneModule() {
        assertThat(MODULES.stream().flatMap(module -> packagesOf(module).stream()))
                .filteredOn(name -> name.startsWith("dev.molt.internal"))
                .isNotEmpty()
                .doesNotHaveDuplicates();
    }

    @Test
    void theCoreKnowsNoCompilerWatcherOrClassLoaderOfItsOwn() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javax.tools..", "org.eclipse..", "org.objectweb.asm..", "org.apache.commons.io..")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching("java\\.nio\\.file\\.Watch.*|java\\.net\\.URLClassLoader")
                .orShould()
                .beAssignableTo(ClassLoader.class)
                .check(CORE);
    }

    @Test
    void onlyTheProgramKnowsTheCommandLine() {
        List.of(CORE, HOTRELOAD)
                .forEach(
                        noClasses().should().dependOnClassesThat().resideInAnyPackage("picocli..", "org.jline..")
                                ::check);
    }

    @Test
    void compilingDiffingAndPatchingKnowNoComponentOrWorld() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "..reload.compile", "..reload.bytecode", "..reload.diff", "..reload.shape", "..reload.patch")
                .should()
                .dependOnClassesThat(JavaClass.Predicates.resideInAnyPackage(
                                "dev.molt", "..core.actor", "..core.world", "..core.session")
                        .and(DescribedPredicate.not(JavaClass.Predicates.equivalentTo(MoltException.class))))
                .check(HOTRELOAD);
    }

    @Test
    void theCompilersTypesStayInOnePackage() {
        MODULES.forEach(noClasses()
                .that()
                .resideOutsideOfPackage("dev.molt.internal.reload.compile")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.eclipse.jdt..")::check);
    }

    @Test
    void staticsAreConstantsSoThatTwoWorldsCanShareAJvm() {
        MODULES.forEach(fields().that().areStatic().should().beFinal()::check);
        assertThat(MODULES.stream().flatMap(ArchitectureTest::mutableStatics))
                .as("Move the state into the world, or list the field with its reason")
                .containsExactlyInAnyOrderElementsOf(MUTABLE_STATICS);
    }

    @Test
    void aMutableStaticIsFoundBehindFinal() {
        assertThat(mutableStatics(new ClassFileImporter().importClasses(Statics.class)))
                .containsExactlyInAnyOrder(
                        "Statics.LIST", "Statics.ARRAY", "Statics.INSIDE_A_MAP", "Statics.INSIDE_A_RECORD");
    }

    private record Statics(List<String> names) {
        static final List<String> LIST = new ArrayList<>();
        static final int[] ARRAY = {1};
        static final Map<String, AtomicInteger> INSIDE_A_MAP = Map.of("a", new AtomicInteger());
        static final Statics INSIDE_A_RECORD = new Statics(new ArrayList<>());
        static final Statics CONSTANT = new Statics(List.of("a"));
    }

    private static Stream<String> mutableStatics(JavaClasses classes) {
        return classes.stream()
                .flatMap(type -> type.getFields().stream())
                .filter(field -> field.getModifiers().contains(JavaModifier.STATIC)
                        && !field.getModifiers().contains(JavaModifier.SYNTHETIC))
                .filter(field -> !Immutability.isConstant(field.reflect(), null))
                .map(field -> field.getOwner().getSimpleName() + "." + field.getName());
    }

    @Test
    void packagesAreNamedForConceptsAndAllButTheApiAreInternal() {
        assertThat(MODULES.stream().flatMap(module -> packagesOf(module).stream()))
                .noneMatch(name -> name.matches(".*\\.(util|impl|manager)s?(\\..*)?"))
                .filteredOn(name -> !name.startsWith("dev.molt.internal."))
                .containsOnly(
                        "dev.molt",
                        "dev.molt.audio",
                        "dev.molt.hook",
                        "dev.molt.host",
                        "dev.molt.hotreload",
                        "dev.molt.kit",
                        "dev.molt.storage",
                        "dev.molt.window");
    }

    @Test
    void noTwoTopLevelClassesShareANameOrDifferByAnS() {
        List<String> names = MODULES.stream()
                .flatMap(JavaClasses::stream)
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info"))
                .toList();
        assertThat(names).contains("Slot").doesNotHaveDuplicates();
        assertThat(names)
                .filteredOn(name -> names.contains(name + "s") || names.contains(name + "es"))
                .as("classes whose plural is a class too")
                .isEmpty();
    }

    private static JavaClasses moduleOf(Class<?> member) {
        URL source = member.getProtectionDomain().getCodeSource().getLocation();
        return new ClassFileImporter().importLocations(List.of(Location.of(source)));
    }

    private static Set<String> packagesOf(JavaClasses module) {
        return module.stream().map(JavaClass::getPackageName).collect(Collectors.toSet());
    }

    private static DescribedPredicate<JavaClass> areIn(JavaClasses module) {
        return DescribedPredicate.describe("are in a later module", type -> module.contain(type.getName()));
    }
}
