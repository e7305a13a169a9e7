package tinyjedis.exercises;

import static java.util.stream.Collectors.joining;

import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.ImportDeclaration;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.EnumDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.WordUtils;

/** A class of the course's, cut down to its public signatures, each under its contract. */
final class Starter {
    private static final int WIDTH = 108;

    private Starter() {}

    static String of(Step step, String file) throws IOException {
        Path solution = step.solution().resolve(file);
        CompilationUnit unit = step.parse(solution);
        TypeDeclaration<?> type = unit.getType(0);
        Map<String, String> contracts = step.contracts(type.getNameAsString());

        List<String> members = new ArrayList<>();
        for (BodyDeclaration<?> member : type.getMembers()) {
            if (member instanceof EnumDeclaration names && names.isPublic()) {
                members.add("    " + source(names) + "\n");
            } else if (member instanceof CallableDeclaration<?> callable) {
                String contract =
                        contracts.remove(callable.getSignature().asString().replace(" ", ""));
                if (contract != null) {
                    members.add("%s    %s{\n        %s\n    }\n"
                            .formatted(javadoc(contract).indent(4), heading(callable), emptyBody(type, callable)));
                }
            }
        }
        if (!contracts.isEmpty()) {
            throw step.edited(solution, "has no " + contracts.keySet());
        }
        String code = heading(type) + "{\n" + String.join("\n", members) + "}\n";
        return "package %s;\n\n%s%s\n%s"
                .formatted(
                        unit.getPackageDeclaration().orElseThrow().getName(),
                        importsUsed(unit, code),
                        javadoc(step.text(type.getNameAsString())),
                        code);
    }

    private static String javadoc(String text) {
        return text.length() <= WIDTH
                ? "/** " + text + " */"
                : "/**\n * " + WordUtils.wrap(text, WIDTH, "\n * ", false) + "\n */";
    }

    /** Every test closes what it opens, so close must not throw before its own stage comes. */
    private static String emptyBody(TypeDeclaration<?> type, CallableDeclaration<?> callable) {
        String name = callable.isConstructorDeclaration()
                ? "This constructor of " + type.getName()
                : type.getName() + "." + callable.getName();
        return callable.getNameAsString().equals("close")
                ? "// Not written yet."
                : "throw new UnsupportedOperationException(\"" + name + " is not written yet\");";
    }

    private static String importsUsed(CompilationUnit unit, String code) {
        List<String> words = List.of(StringUtils.split(code.replaceAll("(?s:/\\*.*?\\*/)|\".*\"|\\W", " ")));
        String imports = unit.getImports().stream()
                .filter(line ->
                        !line.isStatic() && words.contains(line.getName().getIdentifier()))
                .map(ImportDeclaration::getName)
                .map(name -> "import " + name + ";\n")
                .collect(joining());
        return imports.isEmpty() ? "" : imports + "\n";
    }

    private static String heading(Node declaration) {
        return StringUtils.substringBefore(source(declaration), "{").replace("synchronized ", "");
    }

    private static String source(Node node) {
        return node.getTokenRange().orElseThrow().toString().replace("\r", "");
    }
}
