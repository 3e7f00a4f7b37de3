mordant_program(crowd SOURCES main.cpp view.cpp LIBRARIES studio CLI11::CLI11)
set_target_properties(crowd PROPERTIES UNITY_BUILD ON)
