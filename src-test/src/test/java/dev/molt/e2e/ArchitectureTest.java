package dev.molt.e2e;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import dev.molt.Component;
import dev.molt.internal.reload.LiveProject;
import dev.molt.internal.tools.cli.Main;
import java.net.URL;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The dependency rules of docs/architecture.md. A class belongs to the module whose jar or folder it comes from. */
class ArchitectureTest {
    private static final JavaClasses CORE = moduleOf(Component.class);
    private static final JavaClasses HOTRELOAD = moduleOf(LiveProject.class);
    private static final JavaClasses CLI = moduleOf(Main.class);
    private static final List<JavaClasses> MODULES = List.of(CORE, HOTRELOAD, CLI);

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
    void theCompilersTypesStayInOnePackage() {
        MODULES.forEach(noClasses()
                .that()
                .resideOutsideOfPackage("dev.molt.internal.reload.compile")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.eclipse.jdt..")::check);
    }

    @Test
    void staticFieldsAreFinalSoThatTwoWorldsCanShareAJvm() {
        MODULES.forEach(fields().that().areStatic().should().beFinal()::check);
    }

    @Test
    void packagesAreNamedForConceptsAndAllButThreeAreInternal() {
        assertThat(MODULES.stream().flatMap(module -> packagesOf(module).stream()))
                .noneMatch(name -> name.matches(".*\\.(util|impl|manager)s?(\\..*)?"))
                .filteredOn(name -> !name.startsWith("dev.molt.internal."))
                .containsOnly("dev.molt", "dev.molt.host", "dev.molt.hotreload");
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
