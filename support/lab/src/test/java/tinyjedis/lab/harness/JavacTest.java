package tinyjedis.lab.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tinyjedis.lab.Language;
import tinyjedis.lab.threads.Background;

class JavacTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    int a = 1；            | A.java:2 has ； (U+FF1B FULLWIDTH SEMICOLON) where Java needs ; from ASCII
                    void m（) {}           | (U+FF08 FULLWIDTH LEFT PARENTHESIS) where Java needs ( from
                    int a = "a"。length(); | (U+3002 IDEOGRAPHIC FULL STOP) where Java needs . from
                    String a = “b";        | (U+201C LEFT DOUBLE QUOTATION MARK) where Java needs " from
                    String a = "b”;        | (U+201D RIGHT DOUBLE QUOTATION MARK) where Java needs " from
                    int a = –1;            | (U+2013 EN DASH) where Java needs - from
                    ｉnt a;                | (U+FF49 FULLWIDTH LATIN SMALL LETTER I) where Java needs i from
                    int\u00a0a;            | (U+00A0 NO-BREAK SPACE). Replace it with an ordinary space
                    int\u3000a;            | (U+3000 IDEOGRAPHIC SPACE). Replace it with an ordinary space
                    int a = \u200b 1;      | an invisible character (U+200B ZERO WIDTH SPACE). Delete it
                    int a = 1 → 2;         | (U+2192 RIGHTWARDS ARROW), which Java accepts only in a string
                    """)
    void aStrayCharacterIsNamedWithItsCure(String line, String advice) {
        assertThat(compile(line, Language.ENGLISH).orElseThrow()).contains(advice);
    }

    @Test
    void chineseInAStringOrACommentIsNotBlamed() {
        assertThat(compile("String a = \"“你好”；\" // 注释；", Language.ENGLISH).orElseThrow())
                .contains("';' expected")
                .doesNotContain("U+");
    }

    @Test
    void theAdviceIsInTheRequestsLanguageAndComesOnceForEachCharacter() {
        assertThat(compile("int a；\nint b；", Language.CHINESE).orElseThrow())
                .contains("illegal character")
                .containsOnlyOnce("应该是半角的 ;");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    BlockingQueue<String> a;                | import java.util.concurrent.BlockingQueue;
                    Object a = Arrays.asList();             | import java.util.Arrays;
                    long a = TimeUnit.SECONDS.toMillis(1);  | import java.util.concurrent.TimeUnit;
                    Object a = "a".getBytes(UTF_8);         | import static java.nio.charset.StandardCharsets.UTF_8;
                    @Nullable String a;                     | import org.jspecify.annotations.Nullable;
                    """)
    void aMissingImportIsNamedInBothLanguages(String line, String cure) {
        assertThat(compile(line, Language.ENGLISH).orElseThrow()).contains("is not imported", cure);
        assertThat(compile(line, Language.CHINESE).orElseThrow()).contains("没有导入", cure);
    }

    @Test
    void aClassOfTheReadersInAnotherPackageIsNamedToo() throws IOException {
        Path other = Files.writeString(folder.resolve("Client.java"), "package tinyjedis; public class Client {}");

        assertThat(new Javac(folder).compile(List.of(write("Client a;"), other), folder))
                .hasValueSatisfying(errors -> assertThat(errors).contains("import tinyjedis.Client;"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Sockte a;", "int a = count;", "String a; Object b = a.UTF_8;"})
    void aSlipThatNoImportFixesGetsNoSuchAdvice(String line) {
        assertThat(compile(line, Language.ENGLISH).orElseThrow()).doesNotContain("import");
    }

    private Optional<String> compile(String line, Language language) {
        return Background.start(() -> {
                    language.useOnThisThread();
                    return new Javac(folder).compile(List.of(write(line)), folder);
                })
                .result();
    }

    private Path write(String line) throws IOException {
        return Files.writeString(folder.resolve("A.java"), "class A {\n" + line + "\n}\n");
    }
}
