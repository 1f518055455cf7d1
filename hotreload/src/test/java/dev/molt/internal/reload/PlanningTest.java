package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Component;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is compiled, what is held back, and what shares a loader. */
class PlanningTest extends LiveGameTest {
    private static final String USES_HELPER = "int v; public void update(float dt) { v = Helper.f(); }";
    private static final String HELPER = "public class Helper { public static int f() { return 1; } }";
    private static final String LONER = "int v; public void update(float dt) { v = 10; }";

    private ClassLoader loaderOf(String className) {
        return game.project().scripts().classNamed(className).getClassLoader();
    }

    @Test
    void aSwapRecompilesOneFileAndReloadsItsDependents() {
        game.source("Helper", HELPER)
                .script("User", USES_HELPER)
                .script("Loner", LONER)
                .play("User", "Loner");
        Component loner = game.component("Loner");
        Report report =
                game.edit("Helper", "return 1", "return 2").forceSwap("Helper").reload();
        assertThat(report.compiled()).containsExactly("scripts/Helper.java");
        assertThat(report.reloaded()).containsExactly("scripts/Helper.java", "scripts/User.java");
        assertThat(game.step(1).get("User.v")).isEqualTo(2);
        assertThat(game.component("Loner")).isSameAs(loner);
    }

    @Test
    void aConstantIsFollowedThroughOtherConstantsAndCaseLabels() {
        game.source("A", "public class A { public static final int X = 1; }")
                .source("B", "public class B { public static final int Y = A.X + 1; }")
                .script(
                        "User",
                        "int v; public void update(float dt) { switch (6) { case B.Y -> v = 1; default -> v = 0; } }")
                .play("User");
        assertThat(game.change("A", "X = 1", "X = 5").step(1).get("User.v")).isEqualTo(1);
    }

    @Test
    void aNewClassThatShadowsAnImportedOneRecompilesItsUsers() {
        game.script("User", "String v; public void update(float dt) { v = Timer.class.getName(); }")
                .play("User");
        game.source("Timer", "public class Timer {}").reload();
        assertThat(game.step(1).get("User.v")).isEqualTo("Timer");
    }

    @Test
    void anErrorHoldsBackRelatedFilesAndNoOthers() {
        game.source("Helper", HELPER)
                .script("User", USES_HELPER)
                .script("Loner", LONER)
                .play("User", "Loner");
        game.edit("Helper", "return 1", "return 2").edit("User", "f();", "f()").edit("Loner", "10", "20");
        assertThat(game.tryReload().reloaded()).containsExactly("scripts/Loner.java");
        assertThat(game.step(1).get("User.v")).isEqualTo(1);
        game.change("User", "f()", "f() * 2;");
        assertThat(game.step(1).get("User.v")).isEqualTo(4);
    }

    @Test
    void aChangeThatBreaksAnUnchangedUserIsHeldBack() {
        game.source("Helper", HELPER).script("User", USES_HELPER).play("User");
        assertThat(game.edit("Helper", "f()", "g()").tryReload().errors())
                .singleElement()
                .asString()
                .startsWith("scripts/User.java:2:");
        assertThat(game.delete("Helper").tryReload().reloaded()).isEmpty();
        assertThat(game.step(1).get("User.v")).isEqualTo(1);
    }

    @Test
    void aScriptThatIsBrokenAtStartHoldsBackOnlyWhatNeedsIt() {
        game.source("Helper", HELPER)
                .script("User", USES_HELPER)
                .script("Broken", "int v = Helper.f() + nope;")
                .script("Fan", "Broken idol;")
                .open();
        assertThat(game.project().scripts().names()).containsExactly("User");
        game.spawn("User", "User").edit("Helper", "return 1", "return 2").tryReload();
        assertThat(game.step(1).get("User.v")).isEqualTo(2);
        game.change("Broken", "nope", "1");
        assertThat(game.project().scripts().names()).containsExactlyInAnyOrder("User", "Broken", "Fan");
    }

    @Test
    void filesShareALoaderOnlyWhereTheJvmNeedsIt() {
        game.source("Ping", "public class Ping { public Pong other; }")
                .source("Pong", "public class Pong { public Ping other; }")
                .source(
                        "Base",
                        "public class Base { protected int n; protected void hook() {} int quiet() { return 1; } }")
                .source("Heir", "public class Heir extends Base { protected void hook() { super.hook(); n++; } }")
                .source("Overrider", "public class Overrider extends Base { int quiet() { return 2; } }")
                .source("Peeker", "public class Peeker { int peek(Base base) { return base.n; } }")
                .play();
        assertThat(loaderOf("Ping")).isSameAs(loaderOf("Pong")).isNotSameAs(loaderOf("Base"));
        assertThat(loaderOf("Base"))
                .isSameAs(loaderOf("Overrider"))
                .isNotSameAs(loaderOf("Peeker"))
                .isNotSameAs(loaderOf("Heir"));
    }

    @Test
    void theFirstUseOfAPackagePrivateClassPullsAnUnchangedFileIntoTheLoader() {
        game.source("Helper", "class Helper { static int quiet = 7; }")
                .script("User", LONER)
                .play("User");
        assertThat(game.change("User", "10", "Helper.quiet").step(1).get("User.v"))
                .isEqualTo(7);
    }

    @Test
    void aClassAndAPackageMayDifferOnlyInCase() {
        game.source("game/enemy/Brain", "public class Brain { public static int iq = 3; }")
                .source("game/Enemy", "public class Enemy extends Component { int v = game.enemy.Brain.iq; }")
                .play("Enemy");
        assertThat(game.touch("game/Enemy").get("Enemy.v")).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "org.objectweb.asm.ClassReader",
                "org.apache.commons.io.IOUtils",
                "dev.molt.internal.core.actor.Slot",
                "jdk.internal.misc.VM"
            })
    void scriptsSeeNothingElseThatMoltUses(String className) {
        game.script("Nosy", className + " thing;").open();
        assertThat(game.project().pipeline().errors()).first().asString().startsWith("scripts/Nosy.java:2:");
    }

    @Test
    void aPropertyOfATypeThatCannotBeSavedIsAnError() {
        game.script("A", "int n;\n/*more*/").play("A");
        assertThat(game.edit("A", "/*more*/", "@Property Thread worker;")
                        .tryReload()
                        .errors())
                .singleElement()
                .asString()
                .contains("A.java:3:", "cannot be saved");
    }

    @Test
    void stopStartsStaticsAfreshOnTheNewestCode() {
        game.script("A", "static int frames; public int speed = 1; public void update(float dt) { frames += speed; }")
                .play("A")
                .step(4);
        game.change("A", "speed = 1", "speed = 3").project().session().stop();
        assertThat(game.step(1).get("A.frames")).isEqualTo(3);
    }
}
